import { wordsOfCommand } from '../../access/shell-words.js';

/** The model may name the shell, so only one of the system's own is taken to do what its line says. */
const systemShell = /^(\/usr(\/local)?|\/opt\/homebrew|\/run\/current-system\/sw)?\/bin\/(ba|z|da)?sh$/;

/** Codex shows a command with the shell that runs it, as `/bin/bash -lc 'npm test'`. */
export function lineOfShell(command: string): string {
  const [shell = '', flags = '', line, ...more] = wordsOfCommand(command) ?? [];
  return systemShell.test(shell) && /^-l?c$/.test(flags) && line && more.length === 0 ? line : command;
}
