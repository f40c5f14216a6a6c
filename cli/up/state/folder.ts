// What `tm up` keeps, beside the profiles and out of every agent's folder.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { configDirectory } from '../../../sdk/config/profiles.js';

export { readRecord, writePrivate, writeRecord } from '../../../sdk/config/records.js';

export const upFolder = (...parts: string[]) => join(configDirectory(), 'up', ...parts);

export const logFolder = () => upFolder('logs');

export const serverRecord = () => upFolder('server.json');

/** It is there while the service is installed. */
export const serviceMark = () => upFolder('service');

export const shortDigest = (text: string) => hash('sha256', text).slice(0, 16);

/** Where all that belongs to one tm.yaml is kept. */
export const folderOf = (file: string, ...parts: string[]) => upFolder('files', shortDigest(file), ...parts);
