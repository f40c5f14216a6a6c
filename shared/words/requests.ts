// A permission request in words. All that the agent wrote stands behind a bar, and nothing else does.
import type { Sender } from '../contract/schemas/identities.js';
import type { PersonRequest, RequestedAction } from '../contract/schemas/requests.js';
import { counted } from '../text/text.js';
import { visible, visibleLine } from '../text/visible.js';

export const permissionChoices = ['allow', 'always', 'deny'];

/** Four spaces also keep Markdown from reading what follows. */
export const bar = '    │ ';

export interface ShownAction {
  /** Follows "asks to". */
  wish: string;
  /** The agent's own text, made visible, with a few words of ours before some of it. */
  parts: { label?: string; lines: string[]; isDiff?: boolean }[];
  /** What `always` would allow. */
  always: string;
}

const linesOf = (text: string) => visible(text.replace(/\n$/, '')).split('\n');

export function showAction(action: RequestedAction): ShownAction {
  if (action.kind === 'run') {
    const lines = linesOf(action.command);
    const folder =
      action.cwd === undefined ? [] : [{ label: 'in the folder', lines: [visibleLine(action.cwd)] }];
    const wish = lines.length > 1 ? `run a command of ${lines.length} lines` : 'run a command';
    return { wish, parts: [{ lines }, ...folder], always: 'this command' };
  }
  if (action.kind === 'other') {
    const detail = action.detail === undefined ? [] : [{ label: 'with', lines: linesOf(action.detail) }];
    return {
      wish: 'use a tool',
      parts: [{ lines: linesOf(action.title) }, ...detail],
      always: 'this very call',
    };
  }
  const { kind, paths } = action;
  const files = paths.length > 0 ? counted(paths.length, 'file') : 'files that it does not name';
  const named = paths.length > 0 ? [{ lines: paths.map(visibleLine) }] : [];
  if (kind === 'read') return { wish: `read ${files}`, parts: named, always: 'reading these' };
  const diff =
    action.diff === undefined ? [] : [{ label: 'in this way', lines: linesOf(action.diff), isDiff: true }];
  const always = action.ordinary
    ? 'edits in its folder'
    : paths.length > 0
      ? 'edits of these'
      : 'this very edit';
  return { wish: `edit ${files}`, parts: [...named, ...diff], always };
}

type Asker = Pick<PersonRequest['about'], 'from' | 'hook'>;

/** A webhook asks in its owner's name, who must not take what outside text has led to for their own wish. */
export function describeWish(agent: Sender, { from, hook }: Asker, { wish }: ShownAction): string {
  const asker = hook ? `the webhook ${visibleLine(hook)}` : `${visibleLine(from.name)} (${from.number})`;
  const forWhom = from.id === agent.id ? '' : `, working for ${asker},`;
  return `${visibleLine(agent.name)}${forWhom} asks to ${wish}:`;
}

export function describePermission(agent: Sender, asker: Asker, action: RequestedAction): string {
  const shown = showAction(action);
  const parts = shown.parts.flatMap(({ label, lines }) => [
    ...(label ? [`${label}:`] : []),
    lines.map((line) => bar + line).join('\n'),
  ]);
  const choices = `Answer allow (this once), always (${shown.always}, for the rest of the thread) or deny, with a reason if you like.`;
  return [describeWish(agent, asker, shown), ...parts, choices].join('\n\n');
}
