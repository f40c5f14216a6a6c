// At boot there is no shell to take a key from. So while the service is installed, and only then, the
// values of the variables that the agents and bridges are given are kept.
import { existsSync, rmSync } from 'node:fs';
import type { Applied } from './applied.js';
import { folderOf, readRecord, serviceMark, writeRecord } from './folder.js';

type Variables = NodeJS.ProcessEnv;

const pathOf = ({ file }: Applied) => folderOf(file, 'variables.json');

export function keepVariables(applied: Applied, env: Variables): void {
  if (!existsSync(serviceMark())) return;
  const names = [
    'PATH',
    ...[...applied.agents, ...(applied.bridges ?? [])].flatMap(({ variables }) => variables),
  ];
  writeRecord(pathOf(applied), Object.fromEntries(names.map((name) => [name, env[name]])));
}

export const keptVariables = (applied: Applied) => readRecord<Variables>(pathOf(applied));

export const forgetVariables = (applied: Applied) => rmSync(pathOf(applied), { force: true });
