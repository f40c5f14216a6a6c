// What a coding agent is told of its files, and which of them it is shown as images.
import { readFile, stat } from 'node:fs/promises';
import { filesBesideChanges } from '../../../shared/contract/change-files.js';
import { imageTypeOf } from '../../../shared/contract/file-types.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import type { Job, JobFile } from '../../worker/handler.js';

export interface Image {
  path: string;
  type: string;
  base64: string;
}

const listOf = (heading: string, files: JobFile[]) =>
  files.length > 0 && [heading, ...files.map(({ path, type }) => `- ${path} (${type})`)].join('\n');

/** Empty if there is nothing to tell. Each attempt has new folders, so each prompt names them anew. */
export async function describeFiles(
  job: Job,
  thread: Message[],
  { offersOutbox = false } = {},
): Promise<string> {
  const { files = [], folders } = job;
  const earlier = await fetchEarlier(job, thread);
  const hasFiles = files.length + earlier.length > 0;
  return [
    listOf('The files attached to this message, which you may read:', files),
    listOf('The files from earlier in the thread are now here:', earlier),
    folders &&
      (hasFiles || offersOutbox) &&
      `(To send a file with your answer, write it into ${folders.outbox})`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The latest that people have sent, and those of the message that this one replies to. */
async function fetchEarlier({ message, folders }: Job, thread: Message[]): Promise<JobFile[]> {
  const sent = thread
    .filter(({ messageId, attention }) => attention?.kind !== 'response' || messageId === message.replyTo)
    .flatMap(({ payload }) => filesBesideChanges(payload));
  const fetched: JobFile[] = [];
  let bytes = 0;
  for (const file of sent.slice(-handlerLimits.earlierFiles).reverse()) {
    if (bytes + file.bytes > handlerLimits.earlierFileBytes) continue;
    bytes += file.bytes;
    // The message can be answered without it.
    const found = await folders?.fetch(file).catch(() => undefined);
    if (found) fetched.unshift(found);
  }
  return fetched;
}

/** By their bytes, since a provider refuses a whole request over one wrong type. A larger one is only named. */
export async function imagesOf({ files = [] }: Job): Promise<Image[]> {
  const images: Image[] = [];
  let room = handlerLimits.allImageBytes;
  for (const { path } of files) {
    const { size } = await stat(path);
    if (size > Math.min(room, handlerLimits.imageBytes)) continue;
    const bytes = await readFile(path);
    const type = imageTypeOf(bytes);
    if (!type) continue;
    room -= size;
    images.push({ path, type, base64: bytes.toString('base64') });
  }
  return images;
}
