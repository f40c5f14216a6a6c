// How a delivery shows that its sender has the webhook's secret.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { TmError } from '../../../shared/contract/errors.js';
import { bearerIn, hashToken } from '../authenticate.js';

export const proofToStore = (secret: string, github: boolean) =>
  github ? Buffer.from(secret) : hashToken(secret);

/** `read` is called only once nothing in the headers alone refuses the delivery. */
export async function provenBody(
  { github, proof }: { github: boolean; proof: Buffer },
  headers: IncomingHttpHeaders,
  read: () => Promise<Buffer>,
): Promise<Buffer> {
  if (!github) {
    if (timingSafeEqual(hashToken(bearerIn(headers) ?? ''), proof)) return read();
    throw new TmError('hook_refused', 'Send the webhook\'s secret, as "Authorization: Bearer SECRET".');
  }
  const signature = /^sha256=([\da-f]{64})$/i.exec(String(headers['x-hub-signature-256']))?.[1];
  if (signature === undefined)
    throw new TmError('hook_refused', "It has no X-Hub-Signature-256. Set the webhook's secret on GitHub.");
  const body = await read();
  if (timingSafeEqual(createHmac('sha256', proof).update(body).digest(), Buffer.from(signature, 'hex')))
    return body;
  throw new TmError(
    'hook_refused',
    'Its X-Hub-Signature-256 was made with another secret, or of another body.',
  );
}
