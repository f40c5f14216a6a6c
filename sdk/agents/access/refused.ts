// The words for an action that was refused.
import { quote } from '../../../shared/text/text.js';
import type { Action } from '../stream/events.js';
import { placeIn } from './paths.js';
import { type Access, needOf } from './rules.js';
import { wordsOfCommand } from './shell-words.js';

const shownBytes = 160;

export function describeAction(action: Action, folder: string): string {
  const shown = (text: string) => `\`${quote(text, shownBytes).replaceAll('`', "'")}\``;
  if (action.kind === 'other') return `use ${shown(action.title)}`;
  if (action.kind === 'run') return `run ${shown(action.command)}`;
  const paths = action.paths.map((path) => placeIn(folder, path)?.join('/') || path);
  return `${action.kind} ${paths.length > 0 ? shown(paths.join(', ')) : 'a file'}`;
}

/** The narrowest options of `--agent` that would allow it. */
export function optionThatAllows(action: Action, { level, folder }: Omit<Access, 'prefixes'>): string {
  const need = needOf(action, folder);
  if (need !== 'prefix') return `--access ${need}`;
  const words = action.kind === 'run' ? (wordsOfCommand(action.command) ?? []) : [];
  const unusual = words.findIndex((word) => !/^[\w@%+:,./-]{1,40}$/.test(word));
  const prefix = words.slice(0, unusual < 0 ? 3 : Math.min(unusual, 3)).join(' ');
  if (prefix === '') return '--access full';
  return `${level === 'read' ? '--access edit ' : ''}--allow-command '${prefix}'`;
}
