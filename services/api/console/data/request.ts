import type { Input, Output } from '../../../../shared/contract/endpoints.js';
import { type ErrorBody, TmError } from '../../../../shared/contract/errors.js';
import { type EndpointName, toRequest } from '../../../../shared/contract/routes.js';

const answerWithinMs = 30_000;

/** The page's own folder, so that it also works under a proxy's path. */
export const apiRoot = new URL('.', location.href);

export async function request<Name extends EndpointName>(
  name: Name,
  input: Input<Name>,
  token?: string,
): Promise<Output<Name>> {
  const { method, path, body } = toRequest(name, input);
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(new URL(`.${path}`, apiRoot), {
      method,
      body,
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      signal: AbortSignal.timeout(answerWithinMs),
    });
    answer = await response.json();
  } catch (cause) {
    throw new TmError('server_unreachable', 'The server did not answer. Try again in a moment.', { cause });
  }
  if (response.ok) return answer as Output<Name>;
  throw refusalIn(answer, response.status);
}

export function refusalIn(answer: unknown, status: number): TmError {
  const refusal = answer as Partial<ErrorBody> | null;
  if (refusal?.error?.code) return TmError.fromJSON({ error: refusal.error });
  return new TmError('unavailable', `A proxy answered HTTP ${status}. Try again in a moment.`);
}
