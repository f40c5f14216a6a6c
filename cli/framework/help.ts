import type { Command } from 'commander';

export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

/** Adds a command. Its help must show at least one example. */
export function command(
  parent: Command,
  usage: string,
  summary: string,
  ...shown: [string, ...string[]]
): Command {
  return parent
    .command(usage)
    .description(summary)
    .helpCommand(false)
    .addHelpText('after', examples(...shown));
}
