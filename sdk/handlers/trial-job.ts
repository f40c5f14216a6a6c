import { createHash, randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { typeOfFile } from '../../shared/contract/file-types.js';
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import type { JobFacts } from '../../shared/contract/schemas/jobs.js';
import { noAnswer } from '../worker/ask-person.js';
import { openSource } from '../files/sources.js';
import type { Job } from '../worker/handler.js';

/** A made-up first question that no server knows of, in a room with no notes. */
export function trialJob(text: string, facts: Partial<JobFacts> = {}): Omit<Job, 'signal'> {
  const [runtimeId, messageId] = [randomUUID(), randomUUID()];
  const message: Job['message'] = {
    messageId,
    conversationId: randomUUID(),
    seq: '1',
    sender: { id: randomUUID(), number: '1000000008', name: 'operator' },
    type: 'text',
    payload: { text },
    attention: { kind: 'question' },
    createdAt: new Date().toISOString(),
  };
  return {
    jobKey: `${runtimeId}:${messageId}`,
    runtimeId,
    kind: 'message',
    attempt: 1,
    step: 1,
    chain: randomUUID(),
    message,
    threadId: messageId,
    files: [],
    context: { thread: () => Promise.resolve([message]), notes: () => Promise.resolve([]) },
    progress: () => undefined,
    askPerson: (question) => Promise.resolve(noAnswer(question, 'unanswered')),
    ...facts,
  };
}

/** A file for that question. With no server to fetch it from, its id is its path. */
export async function trialFile(path: string): Promise<Attachment> {
  const { name } = await openSource(path);
  const data = await readFile(path);
  const sha256 = createHash('sha256').update(data).digest('hex');
  return { id: resolve(path), name, type: typeOfFile(name, data), bytes: data.length, sha256 };
}
