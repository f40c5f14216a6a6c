import { styleText } from 'node:util';
import type { Merged } from '../../sdk/git/merge.js';
import type { Changes } from '../../shared/contract/schemas/changes.js';
import { shortId } from '../../shared/plans/standing.js';
import { quote } from '../../shared/text/text.js';
import { visible } from '../../shared/text/visible.js';
import { describeTotal, shortCommit } from '../../shared/words/changes.js';
import { localTime, table } from './format.js';

export function describeChangeList(list: Changes[], tm: string): string {
  if (list.length === 0)
    return `Nothing waits to be merged. An agent commits its work with "worktree: true" in tm.yaml, or ${tm} worker run NAME --worktree.`;
  return table([
    ['ID', 'AGENT', 'BRANCH', 'CHANGES', 'CHANGED', 'TITLE'],
    ...list.map((changes) => [
      shortId(changes.id),
      changes.agent.name,
      changes.branch,
      describeTotal(changes),
      localTime(changes.updatedAt),
      quote(changes.title, 60),
    ]),
  ]);
}

export function describeMerge(branch: string, commit: string, how: Merged['how']): string {
  const what = `${branch} at ${shortCommit(commit)}`;
  if (how === 'already') return `Your branch already has ${what}.`;
  return `Merged ${what}${how === 'squash' ? ', as one commit' : ''}.`;
}

/** A pipe gets the bytes, for `git apply`. A terminal gets colour, and sees what would drive it or hide code. */
export function printDiff(diff: Buffer): Promise<unknown> {
  const shown = process.stdout.isTTY ? diff.toString().split('\n').map(forTerminal).join('\n') : diff;
  return new Promise((resolve) => process.stdout.write(shown, resolve));
}

function forTerminal(line: string): string {
  const plain = visible(line.replace(/\r$/, ''));
  if (/^(diff --git|--- (a|\/dev)\/|\+\+\+ (b|\/dev)\/)/.test(plain)) return styleText('bold', plain);
  const colour = ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[plain[0] ?? ''];
  return colour ? styleText(colour, plain) : plain;
}
