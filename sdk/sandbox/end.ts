import { resolve } from 'node:path';
import { limits } from '../../shared/contract/limits.js';
import { quote } from '../../shared/text/text.js';
import { type HandlerEnd, failure } from '../worker/call-handler.js';

/** Names the hosts that were refused, and sees to it that the worker sends no file which the program could not read. */
export function withConfinedEnd(
  end: HandlerEnd,
  hosts: string[],
  isShown: (path: string) => boolean,
): HandlerEnd {
  const { outcome } = end;
  if (outcome.type === 'error' && hosts.length > 0) {
    const options = hosts.map((host) => `--allow-host ${host}`).join(' ');
    const detail = [end.detail, `The sandbox refused hosts; ${options} would allow them.`];
    return { ...end, detail: detail.filter(Boolean).join('\n') };
  }
  if (outcome.type !== 'result') return end;
  const { files = [], refused = [], usage } = outcome.result;
  const outside = files.find((path) => !isShown(resolve(path)));
  if (outside !== undefined) {
    const message = `The handler's result is invalid: ${quote(outside, 200)} is no file in its folder or its outbox.`;
    return { ...end, outcome: failure('invalid_result', message, usage) };
  }
  if (hosts.length === 0) return end;
  const all = [
    ...hosts.map((host) => ({ what: `reach ${host}`, allow: `--allow-host ${host}` })),
    ...refused,
  ];
  return {
    ...end,
    outcome: { ...outcome, result: { ...outcome.result, refused: all.slice(0, limits.refusals) } },
  };
}
