import { toCompact } from '../../../shared/contract/compact.js';
import type { Answer, JobFacts } from '../../../shared/contract/schemas/jobs.js';
import type { Message } from '../../../shared/contract/schemas/messages.js';
import type { Note } from '../../../shared/contract/schemas/notes.js';
import { cutToBytes } from '../../../shared/text/text.js';
import { HandlerError, type Job } from '../../worker/handler.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { type ProcessRequest, schemaVersion } from './schemas.js';

const { processLineBytes } = handlerLimits;

export interface Surroundings {
  thread?: Message[];
  notes?: Note[];
}

const toLine = (request: ProcessRequest) => `${JSON.stringify(request)}\n`;
const fits = (request: ProcessRequest) => Buffer.byteLength(toLine(request)) <= processLineBytes;

/** The line for a program's stdin. What room there is goes to answers first, then the thread, then notes. */
export function encodeRequest(job: JobFacts & Pick<Job, 'files'>, surroundings?: Surroundings): string {
  const { thread, notes } = surroundings ?? {};
  const build = (replyBytes: number, messageCount: number, noteCount: number): ProcessRequest => ({
    schemaVersion,
    jobKey: job.jobKey,
    runtimeId: job.runtimeId,
    attempt: job.attempt,
    untrustedExternalData: true,
    message: toCompact(job.message),
    files: job.files?.length ? job.files : undefined,
    ...(job.step > 1 && {
      step: job.step,
      state: job.state,
      answers: job.answers?.map((answer) => cutAnswer(answer, replyBytes)),
    }),
    allowance: job.allowance,
    event: job.event,
    planning: job.planning,
    project: job.project,
    task: job.task,
    dependencies: job.dependencies,
    context: surroundings && {
      thread: thread?.slice(thread.length - messageCount).map(toCompact),
      notes: notes?.slice(0, noteCount),
      truncated: messageCount < (thread?.length ?? 0) || noteCount < (notes?.length ?? 0) || undefined,
    },
  });

  const replyBytes = largestThatFits(processLineBytes, (bytes) => build(bytes, 0, 0));
  const messageCount = largestThatFits(thread?.length ?? 0, (count) => build(replyBytes, count, 0));
  const noteCount = largestThatFits(notes?.length ?? 0, (count) => build(replyBytes, messageCount, count));
  const request = build(replyBytes, messageCount, noteCount);
  if (fits(request)) return toLine(request);
  throw new HandlerError(
    'process_request_too_large',
    `As JSON, this job is larger than a request's limit of ${processLineBytes} bytes`,
  );
}

function cutAnswer(answer: Answer, maxBytes: number): Answer {
  if (answer.reply === undefined || Buffer.byteLength(answer.reply) <= maxBytes) return answer;
  return { ...answer, reply: cutToBytes(answer.reply, maxBytes), truncated: true };
}

/** A search, since the bytes that JSON's escapes add cannot be told from a text's length. */
function largestThatFits(most: number, build: (amount: number) => ProcessRequest): number {
  if (most === 0 || fits(build(most))) return most;
  let [fitting, tooLarge] = [0, most];
  while (tooLarge - fitting > 1) {
    const middle = Math.floor((fitting + tooLarge) / 2);
    if (fits(build(middle))) fitting = middle;
    else tooLarge = middle;
  }
  return fitting;
}
