import { messageOf } from '../../shared/contract/errors.js';

export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  mend?: string;
}

export const ok = (check: string, detail: string): Finding => ({ check, status: 'ok', detail });
export const warning = (check: string, detail: string, mend: string): Finding => ({
  check,
  status: 'warning',
  detail,
  mend,
});
export const failed = (check: string, detail: string, mend: string): Finding => ({
  check,
  status: 'failed',
  detail,
  mend,
});

/** The product's own errors give the cause in their first sentence, and then the mend. */
export function failedBy(check: string, error: unknown): Finding {
  const [, cause = '', mend] = /^(.*?\.) (.*)$/s.exec(messageOf(error)) ?? [];
  return mend
    ? failed(check, cause, mend)
    : failed(check, messageOf(error), 'Mend that, and run "tm doctor" again.');
}

export const answerWithinMs = 10_000;

export const briefly = () => ({ retries: 0, signal: AbortSignal.timeout(answerWithinMs) });
