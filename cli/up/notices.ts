// Shows what the supervisor tells of workers and the server.
import { indented } from '../output/format.js';
import type { Output } from '../output/output.js';
import type { Notice } from './link/protocol.js';

export function showNotice(output: Output, { text, ...notice }: Notice): void {
  const from = notice.agent === undefined ? '' : `${notice.agent}: `;
  if (notice.event === 'warning') output.warn(from + text);
  else if (['printed', 'output'].includes(notice.event))
    output.printed(output.mode === 'text' ? indented(text, from) : text);
  else void output.event(notice, () => from + text);
}

/** Only what somebody who waits for the start should know. Each of an agent's workers gives the same warnings. */
export function noticesOfStart(output: Output): (notice: Notice) => void {
  const shown = new Set<string>();
  return (notice) => {
    const key = `${notice.agent}\n${notice.text}`;
    if (shown.has(key) || !(notice.private || /^warning$|restarting$/.test(notice.event))) return;
    shown.add(key);
    showNotice(output, notice);
  };
}
