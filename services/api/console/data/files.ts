// A file's bytes, up and down. Not with `fetch`, which tells nothing of an upload's progress.
import type { Input } from '../../../../shared/contract/endpoints.js';
import { TmError, hasCode } from '../../../../shared/contract/errors.js';
import { toRequest } from '../../../../shared/contract/routes.js';
import type { Attachment } from '../../../../shared/contract/schemas/attachments.js';
import { apiRoot, refusalIn } from './request.js';
import type { Viewer } from './viewer.js';

export interface Transfer {
  signal?: AbortSignal;
  onBytes?: (bytes: number) => void;
}

export async function uploadFile(viewer: Viewer, input: Input<'files.upload'>, file: Blob, how: Transfer) {
  const answer = await transfer(viewer, toRequest('files.upload', input), file, how);
  return JSON.parse(await answer.text()) as Attachment;
}

export function readFile(viewer: Viewer, id: string, how: Transfer = {}): Promise<Blob> {
  return transfer(viewer, toRequest('files.download', { id }), undefined, how);
}

async function transfer(
  viewer: Viewer,
  { method, path }: { method: string; path: string },
  body: Blob | undefined,
  { signal, onBytes }: Transfer,
): Promise<Blob> {
  signal?.throwIfAborted();
  const call = new XMLHttpRequest();
  call.open(method, new URL(`.${path}`, apiRoot));
  call.responseType = 'blob';
  call.setRequestHeader('authorization', `Bearer ${viewer.signIn.token}`);
  call.setRequestHeader('content-type', 'application/octet-stream');
  (body ? call.upload : call).onprogress = ({ loaded }) => onBytes?.(loaded);
  signal?.addEventListener('abort', () => call.abort());
  await new Promise((resolve) => {
    call.onloadend = resolve;
    call.send(body);
  });
  signal?.throwIfAborted();
  if (call.status === 0)
    throw new TmError('server_unreachable', 'The transfer broke off. Try again in a moment.');

  const answer = call.response as Blob;
  if (call.status < 300) return answer;
  const refusal = refusalIn(await new Response(answer).json().catch(() => null), call.status);
  if (hasCode(refusal, 'unauthenticated')) viewer.onRefused();
  throw refusal;
}
