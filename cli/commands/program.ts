import type { Command } from 'commander';
import { groupByTask } from '../framework/help-groups.js';
import { createRootCommand } from '../framework/root-command.js';
import { loaders } from './loaders.js';

const nouns = await Promise.all(loaders.map(([, load]) => load()));

/** `tm` with every command. */
export function createProgram(program = createRootCommand()): Command {
  for (const addCommands of nouns) addCommands(program);
  return groupByTask(program);
}
