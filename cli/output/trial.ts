import type { HandlerResult } from '../../shared/contract/schemas/results.js';
import { indented, lines, oneLine } from './format.js';

/** What `tm worker try` found. It has a `result` or an `error`. */
export interface Trial {
  result?: HandlerResult;
  error?: { cause: string; message: string; detail?: string };
  durationMs: number;
  stderr: string;
  variables: string[];
}

export function describeTrial({ result, error, durationMs, stderr, variables }: Trial): string {
  const { reply, replyParts, ...others } = result ?? {};
  const answer = reply ?? replyParts?.join('');
  const fields = Object.entries(others).filter(([, value]) => value !== undefined);
  return lines(
    error && `Failed after ${durationMs} ms (${error.cause}): ${oneLine(error.message)}`,
    error?.detail ? indented(error.detail) : undefined,
    result && (answer === undefined ? `No reply, after ${durationMs} ms.` : `Reply, after ${durationMs} ms:`),
    answer && indented(answer),
    ...fields.map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
    stderr !== '' && `Stderr:\n${indented(stderr)}`,
    variables.length > 0 && `Variables: ${variables.join(' ')}`,
  );
}
