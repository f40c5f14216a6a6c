// What was last applied from each tm.yaml. Workers are started from this, and never from the file.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import type { WantedAgent, WantedBridge } from '../file/wanted.js';
import { folderOf, readRecord, upFolder, writePrivate, writeRecord } from './folder.js';

export interface AppliedAgent extends WantedAgent {
  id: string;
  runtime: string;
  token: string;
  /** What follows `tm worker run RUNTIME`. */
  args: string[];
}

export interface Applied {
  format: 1;
  file: string;
  server: string;
  ownerId: string;
  /** The owner's; none if TM_TOKEN stood in for it. */
  profile?: string;
  /** Whether `server` is the one that `tm up` runs. */
  embedded: boolean;
  agents: AppliedAgent[];
  bridges?: WantedBridge[];
  /** What the bridges run with: the owner's, without the `contacts` scope. */
  bridgeToken?: { id: string; token: string };
}

const recordName = 'applied.json';

export const readApplied = (file: string) => readRecord<Applied>(folderOf(file, recordName));

export const writeApplied = (applied: Applied) => writeRecord(folderOf(applied.file, recordName), applied);

export function listApplied(): Applied[] {
  const folders = existsSync(upFolder('files')) ? readdirSync(upFolder('files')) : [];
  return folders.flatMap((folder) => readRecord<Applied>(upFolder('files', folder, recordName)) ?? []);
}

/** From `tm up` until `tm down`, also across a restart of the machine. */
export const isLeftUp = (file: string) => existsSync(folderOf(file, 'up'));

export function leaveUp(file: string, up: boolean): void {
  if (up) writePrivate(folderOf(file, 'up'), '');
  else rmSync(folderOf(file, 'up'), { force: true });
}
