// `tm logs`: the transcript of the work on one message, or of an agent's work.
import type { ProgressEntry } from '../../sdk/client/progress.js';
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { hasCode } from '../../shared/contract/errors.js';
import { isUuid, parseRoomReference } from '../../shared/contract/references.js';
import type { Context } from '../framework/context.js';
import { myLatestQuestions } from '../input/last-thread.js';
import { describeState } from '../output/questions.js';
import { Screen } from '../screen/screen.js';
import { harmless } from '../screen/style.js';
import { Transcript } from '../screen/transcript.js';

type Source = Parameters<TerminalMessage['progress']>[0];

export async function printLogs(context: Context, reference: string, follow: boolean): Promise<void> {
  const { client, output } = context;
  const source = await findSource(client, reference);
  const signal = follow ? context.untilInterrupted() : output.closed;
  const entries = source ? client.progress(source, { follow, signal }) : [];
  if (output.mode !== 'text') {
    const all: ProgressEntry[] = [];
    for await (const entry of entries)
      if (follow) await output.event({ event: 'progress', ...entry }, () => '');
      else all.push(entry);
    return void (follow || (await output.result(all, () => '')));
  }

  const screen = new Screen(process.stdout);
  const transcript = new Transcript(screen, 'record');
  screen.setLive(() => transcript.unfinished);
  let [isEmpty, said] = [true, ''];
  try {
    for await (const entry of entries) {
      isEmpty = false;
      said = entry.type === 'text' ? said + entry.text : entry.type === 'step' ? '' : said;
      transcript.add(entry);
    }
    transcript.end();
    const status = typeof source === 'string' && (await client.status(source).catch(() => undefined));
    if (status) screen.print('', `── ${describeState(status)}`);
    if (status && status.reply && status.reply.trim() !== said.trim())
      screen.print(screen.style.wrap(harmless(status.reply), '  '));
  } finally {
    screen.close();
  }
  if (isEmpty && !signal.aborted)
    output.hint('No progress is stored: the handler has given none, or it is as old as a pruned attempt.');
}

/** Somebody who may not see all of an agent's work gets that on their own last question to it. */
async function findSource(client: TerminalMessage, reference: string): Promise<Source | undefined> {
  const beyondAll = { after: String(2n ** 62n) };
  try {
    if (isUuid(reference))
      await client.connection.call('progress.ofMessage', { messageId: reference, ...beyondAll });
    if (isUuid(reference)) return reference;
  } catch (error) {
    const isContact = (await client.contacts.list()).some(({ id }) => id === reference.toLowerCase());
    if (!hasCode(error, 'message_not_found') || !isContact) throw error;
  }
  try {
    await client.connection.call('progress.ofAgent', { agent: reference, ...beyondAll });
    return { agent: reference };
  } catch (error) {
    if (!hasCode(error, 'agent_not_found')) throw error;
    return (await myLatestQuestions(client, parseRoomReference(reference))).at(-1)?.messageId;
  }
}
