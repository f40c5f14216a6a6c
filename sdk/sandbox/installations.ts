// The files that a program outside the system's own folders needs in order to run.
import { lstatSync, readlinkSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Program } from '../children/child.js';
import { findProgram } from '../children/find-program.js';
import { existing, isInside } from '../bubblewrap/mounts.js';

/** Not `share` or `etc`: beside ~/.local/bin, those hold the user's data. */
const besideBin = ['lib', 'lib64', 'libexec', 'include', 'ssl', 'pyvenv.cfg'];
const certificateVariables = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE)$/;
const mostLinks = 16;

export const ownPackage = fileURLToPath(new URL('../../..', import.meta.url)).replace(/\/$/, '');

function ofFolder(folder: string): string[] {
  // A version manager's shims start programs that lie beside them.
  if (basename(folder) === 'shims') return [dirname(folder)];
  const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
  if (packages) return [packages];
  const beside = /^s?bin$/.test(basename(folder)) ? besideBin : [];
  return [folder, ...beside.map((name) => join(dirname(folder), name))];
}

/** The file, what it links to, and the package or the prefix that each is a part of. */
function ofFile(path: string, isTrusted: (path: string) => boolean, links = 0): string[] {
  const [folder] = isTrusted(path) && links < mostLinks ? existing([dirname(path)]) : [];
  if (folder === undefined) return [];
  const whole = /\/node_modules\/|\/(s?bin|shims)\/[^/]+$/.test(path) ? ofFolder(dirname(path)) : [];
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return [
    ...whole,
    path,
    ...(isLink ? ofFile(resolve(folder, readlinkSync(path)), isTrusted, links + 1) : []),
  ];
}

/** Whether the way to the path leads through the folder, where a link could have been left to anywhere. */
export function leadsThrough(path: string, folder: string): boolean {
  if (existing([path]).some((real) => isInside(real, folder))) return true;
  return dirname(path) !== path && leadsThrough(dirname(path), folder);
}

const isFile = (path: string) => existing([path]).some((real) => statSync(real).isFile());

/** The program's installation, the files that its arguments name, all that is on its PATH, Node and `tm`. */
export function installationsOf({ command, args, env }: Program, isTrusted: (path: string) => boolean) {
  const onPath = (env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const certificates = Object.entries(env).flatMap(([name, path]) =>
    path && certificateVariables.test(name) ? path : [],
  );
  const found = command.includes('/') ? undefined : findProgram(command, env.PATH);
  const files = [found ?? command, process.execPath, ...args.filter((arg) => isAbsolute(arg) && isFile(arg))];
  const own = ['dist', 'node_modules', 'package.json'].map((name) => join(ownPackage, name));
  const paths = [
    ...onPath.flatMap((folder) => ofFolder(resolve(folder))),
    ...files.filter(isAbsolute).flatMap((file) => ofFile(file, isTrusted)),
    ...(ownPackage.includes('/node_modules/') ? ofFolder(ownPackage) : own),
    ...certificates.filter(isAbsolute),
  ];
  return [...new Set(paths)].filter(isTrusted);
}
