// What an access level means. It is the same for every agent, since each is made to ask.
import type { Action } from '../stream/events.js';
import { type TalksTo, askingCommands } from './asking.js';
import type { AccessLevel } from './levels.js';
import { type OwnFolders, keepsToOwnFiles } from './own-files.js';
import { placeIn } from './paths.js';
import { onlyReads } from './reading-commands.js';
import { wordsOfCommand } from './shell-words.js';

export interface Access {
  level: AccessLevel;
  folder: string;
  /** The words of each `--allow-command`. */
  prefixes: string[][];
  own?: OwnFolders;
  talksTo?: TalksTo;
}

/** To write in these is to choose what git or an agent runs next. */
const settingsNames = /^(\.(git|claude|codex|gemini|opencode|agents)|\.mcp\.json|opencode\.jsonc?)$/i;
/** With this file, git takes any folder for a repository, and reads its config. */
const headOfRepository = /^head$/i;

/** The least that an action needs: a level, or for a command, to be named. */
export function needOf(action: Action, folder: string): 'read' | 'edit' | 'prefix' | 'full' {
  if (action.kind === 'other') return 'full';
  if (action.kind === 'run') {
    const { command, cwd = folder, reaches = folder } = action;
    const place = placeIn(folder, cwd);
    if (!place) return 'full';
    if (placeIn(folder, reaches) && onlyReads(command, folder, [folder, ...place].join('/'))) return 'read';
    return wordsOfCommand(command) ? 'prefix' : 'full';
  }
  const places = action.paths.map((path) => (path.startsWith('~') ? undefined : placeIn(folder, path)));
  const isOpen = (place?: string[]) =>
    place &&
    (action.kind === 'read' ||
      !(place.some((name) => settingsNames.test(name)) || headOfRepository.test(place.at(-1) ?? '')));
  return places.length > 0 && places.every(isOpen) ? action.kind : 'full';
}

/** Whether it asks those that it talks to, and otherwise only reads, as in `git diff | tm ask reviewer …`. */
function onlyAsks(action: Action, { folder, own, talksTo }: Access): boolean {
  if (!talksTo || action.kind !== 'run') return false;
  const { command, cwd = folder, reaches = folder } = action;
  const place = placeIn(folder, cwd);
  if (!place || !placeIn(folder, reaches)) return false;
  const others = own ? [own.attachments, own.outbox] : [];
  return onlyReads(command, folder, [folder, ...place].join('/'), others, askingCommands(talksTo));
}

export function ruleOn(action: Action, access: Access): 'allow' | 'ask' | 'refuse' {
  const { level, folder, prefixes, own } = access;
  if (level === 'full' || keepsToOwnFiles(action, own, folder) || onlyAsks(action, access)) return 'allow';
  const need = needOf(action, folder);
  if (need === 'read') return 'allow';
  if (level === 'read') return 'refuse';
  if (need === 'edit') return level === 'edit' ? 'allow' : 'ask';
  const words = need === 'prefix' && action.kind === 'run' ? (wordsOfCommand(action.command) ?? []) : [];
  return prefixes.some((prefix) => prefix.every((word, at) => word === words[at])) ? 'allow' : 'ask';
}
