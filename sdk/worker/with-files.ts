import { copyFile } from 'node:fs/promises';
import { messageOf } from '../../shared/contract/errors.js';
import type { CheckedResult } from '../../shared/contract/schemas/results.js';
import { retryPassingFaults } from '../connection/retry.js';
import { openSource } from '../files/sources.js';
import { type HandlerEnd, failure, interrupted } from './call-handler.js';
import type { JobFile } from './handler.js';
import { AttemptFolders } from './job-folders.js';
import { readOutbox } from './outbox.js';
import { isTooLong, sendFiles } from './send-files.js';
import type { Attempt, Wrapper } from './wrapper.js';

/** Each is a few tries itself. After them the attempt has failed, and is retried like any other. */
const fetchRetries = 8;

/** Fetches the message's files for the handler, and uploads those that it returns or leaves in its outbox. */
export const withFiles: Wrapper = async (attempt, next) => {
  const { client, job } = attempt;
  const { signal } = job;
  const folders = new AttemptFolders((file, path) =>
    client
      ? retryPassingFaults(() => client.files.save(file, path, { signal, overwrite: true }), {
          signal,
          retries: fetchRetries,
        })
      : // In a trial, a file's id is its path.
        copyFile(file.id, path),
  );
  let end: HandlerEnd | undefined;
  try {
    const files: JobFile[] = [];
    try {
      for (const file of job.message.payload.files ?? []) files.push(await folders.fetch(file));
    } catch (error) {
      const message = `The message's files could not be fetched: ${messageOf(error)}`;
      return {
        outcome: signal.aborted
          ? interrupted(signal, nothingUsed)
          : failure('files_not_fetched', message, nothingUsed),
      };
    }
    end = await next({ ...attempt, job: { ...job, files, folders } });
    return (end = await deliver(attempt, folders, end));
  } finally {
    // A trial has nowhere to send its files, so they stay to be looked at.
    const isShown = !client && end?.outcome.type === 'result' && end.outcome.result.files?.length;
    if (folders.isMade && !isShown) await folders.remove();
  }
};

const nothingUsed = { modelCalls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

async function deliver(
  { client, job }: Attempt,
  folders: AttemptFolders,
  end: HandlerEnd,
): Promise<HandlerEnd> {
  const { outcome } = end;
  if (outcome.type !== 'result' || !isDelivered(outcome.result)) return end;
  const paths = outcome.result.files ?? [];
  const outbox = folders.isMade ? await readOutbox(folders.outbox) : { files: [], leftOut: [] };
  const hasFiles = paths.length + outbox.files.length + outbox.leftOut.length > 0;
  if (!hasFiles && !(client && isTooLong(outcome.result))) return end;
  try {
    await Promise.all(paths.map(openSource));
  } catch (error) {
    const message = `The handler's result is invalid: ${messageOf(error)}`;
    return { ...end, outcome: failure('invalid_result', message, outcome.result.usage) };
  }
  const result = client
    ? await sendFiles(client, { ...outcome.result, files: paths }, outbox, job.signal)
    : { ...outcome.result, files: [...new Set([...paths, ...outbox.files.map(({ path }) => path)])] };
  return { ...end, outcome: { ...outcome, result } };
}

function isDelivered({ skip, fail, pause, retryAfterMs }: CheckedResult): boolean {
  return !skip && (fail ?? pause ?? retryAfterMs) === undefined;
}
