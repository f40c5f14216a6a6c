// From a handler's result, whose files are paths, to the one that a finish carries.
import { basename } from 'node:path';
import { onAbort } from '../../shared/async/abort.js';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import type { CheckedResult } from '../../shared/contract/schemas/results.js';
import { byteLength, counted, cutToBytes, quote, splitByBytes } from '../../shared/text/text.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { retryPassingFaults } from '../connection/retry.js';
import { fileLimitsOf } from '../files/attach.js';
import type { FileSource } from '../files/sources.js';
import type { LeftOut, Outgoing } from './outbox.js';

/** For which a worker that is stopping still sends the files of an answer that has been paid for. */
const graceMs = 10_000;
/** About four minutes. A database whose disk is full may still take the answer's text. */
const retries = 12;
const namedLeftOut = 10;
const wholeTextName = 'answer.md';

export const isTooLong = ({ replyParts = [] }: CheckedResult) => replyParts.length > limits.replyParts;

/** A file that the server will not take is named at the reply's end, and never costs the answer. */
export async function sendFiles(
  client: TerminalMessage,
  { files: paths = [], reply, replyParts, ...rest }: CheckedResult,
  outbox: { files: Outgoing[]; leftOut: LeftOut[] },
  stopped: AbortSignal,
): Promise<CheckedResult> {
  const overdue = new AbortController();
  const { signal } = overdue;
  let timer: NodeJS.Timeout | undefined;
  const stopListening = onAbort([stopped], () => {
    timer = setTimeout(() => overdue.abort(new Error('The worker was stopping.')), graceMs);
  });
  const persist = <Value>(action: () => Promise<Value>) => retryPassingFaults(action, { signal, retries });
  const [ids, leftOut]: [string[], LeftOut[]] = [[], [...outbox.leftOut]];
  let fileLimits: ReturnType<typeof fileLimitsOf> | undefined;

  async function send(source: FileSource & { name: string }): Promise<string | undefined> {
    try {
      const { perMessage } = await (fileLimits ??= persist(() =>
        fileLimitsOf(client.connection, { signal }),
      ));
      if (ids.length >= perMessage)
        throw new TmError('too_many_files', `A message holds at most ${perMessage} files.`);
      const key = crypto.randomUUID();
      const { id } = await persist(() => client.files.upload(source, { key, signal }));
      ids.push(id);
      return id;
    } catch (error) {
      return void leftOut.push({ name: source.name, why: reasonOf(error) });
    }
  }

  const text = reply ?? replyParts?.join('') ?? '';
  const goesAsFile = isTooLong({ replyParts });
  const wholeText = goesAsFile ? await send({ name: wholeTextName, data: text }) : undefined;
  const returned = [...new Set(paths)].map((path) => ({ name: basename(path), path }));
  for (const file of [...returned, ...outbox.files.filter(({ path }) => !paths.includes(path))])
    await send(file);
  stopListening();
  clearTimeout(timer);

  const sent = { ...rest, ...(ids.length > 0 && { files: ids }), wholeText };
  if (!goesAsFile && leftOut.length === 0) return { ...sent, reply, replyParts };
  // Beside a question, a plan or a task's result there can be no reply.
  if (rest.ask ?? rest.plan ?? rest.task) return sent;
  const ending = [wholeText && `The whole answer is in ${wholeTextName}.`, ...describeLeftOut(leftOut)];
  return {
    ...sent,
    replyParts: partsOf(text, ending.filter(Boolean).join('\n'), wholeText ? 1 : limits.replyParts),
  };
}

/** For the asker, who is not to learn the worker's paths or the server's inner address. */
function reasonOf(error: unknown): string {
  if (error instanceof TmError && error.code === 'file_unreadable') return 'It cannot be read.';
  return error instanceof TmError && error.kind.retry ? 'The server was not available.' : messageOf(error);
}

function describeLeftOut(leftOut: LeftOut[]): string[] {
  const named = leftOut
    .slice(0, namedLeftOut)
    .map(({ name, why }) => `Not attached: ${quote(name, 200)}. ${quote(why, 300)}`);
  const more = leftOut.length - named.length;
  return more > 0 ? [...named, `Not attached: ${counted(more, 'more file')}.`] : named;
}

function partsOf(text: string, ending: string, parts: number): string[] {
  // Each part may lose three bytes to a character's edge.
  const start = cutToBytes(text, parts * (limits.textBytes - 3) - byteLength(`…\n\n${ending}`));
  return splitByBytes(`${start}${start === text ? '' : '…'}${start && '\n\n'}${ending}`, limits.textBytes);
}
