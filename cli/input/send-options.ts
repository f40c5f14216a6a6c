// The flags that `tm send`, `tm ask` and `tm schedules add` share.
import { type Command, Option } from 'commander';
import type { ScheduleOptions } from '../../sdk/client/schedules.js';
import type { SendOptions } from '../../sdk/client/send-input.js';
import { TmError } from '../../shared/contract/errors.js';
import { defaults, limits } from '../../shared/contract/limits.js';
import { parseRoomReference } from '../../shared/contract/references.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import type { Context } from '../framework/context.js';
import { messageIdOf } from './message-reference.js';
import { withProgress } from '../output/files.js';
import { attachFlag, contentFrom } from './attachments.js';
import { type Moment, moment, several, wholeNumber } from './values.js';

export interface MessageFlags {
  stdin?: boolean;
  attach?: string[];
  deadline?: Moment;
  reply?: string;
  mention?: string[];
  key?: string;
  notify?: boolean;
  maxHops?: number;
  maxCalls?: number;
}

export function withMessageFlags(command: Command): Command {
  return command
    .option('--stdin', 'add what is piped in to the text, or attach it if it is long or not text')
    .option(...attachFlag)
    .option('--deadline <time>', 'when the question expires: 10m, or 2030-01-31T09:00:00Z', moment)
    .option('--reply <message>', 'the id or #number of the message that this replies to')
    .option('--mention <number>', 'in a group, whom it is for; may be repeated', several)
    .option('--key <key>', 'sent again with this key, it is stored only once')
    .option('--notify', 'post an event to your own room if the question ends with no answer')
    .option('--max-hops <n>', `how far agents may pass it on (default: ${defaults.chainHops})`, wholeNumber)
    .option(
      '--max-calls <n>',
      `the handler calls that it may cause (default: ${defaults.chainCalls}, or ${defaults.chainCallsPerMention} for each agent mentioned if that is more)`,
      wholeNumber,
    );
}

export interface SendFlags extends MessageFlags {
  ask?: boolean;
  info?: boolean;
}

export function withSendFlags(command: Command): Command {
  return withMessageFlags(
    command
      .addOption(new Option('--ask', 'it wants an answer').conflicts('info'))
      .option('--info', 'it must never start a handler'),
  );
}

export function kindOf({ ask, info }: SendFlags): SendOptions['kind'] {
  return ask ? 'question' : info ? 'information' : undefined;
}

export interface Composed {
  to: string;
  text: string;
  options: SendOptions;
}

export async function compose(
  context: Context,
  room: string,
  typed: string | undefined,
  kind: SendOptions['kind'],
  flags: MessageFlags,
): Promise<Composed> {
  const { deadline, reply, mention, key, notify, maxHops, maxCalls } = flags;
  if (kind !== 'question' && (deadline || notify))
    throw new TmError('usage', `${deadline ? '--deadline' : '--notify'} is for a question. Add --ask.`);
  const to = parseRoomReference(room);
  const { text, files } = await contentFrom(typed, flags);
  const replyTo = reply === undefined ? undefined : await messageIdOf(context.client, to, reply);
  const chain = process.env.TM_CHAIN || undefined;
  return {
    to,
    text,
    options: {
      kind,
      files: files.length > 0 ? files : undefined,
      deadline: deadline?.at,
      deadlineInMs: deadline?.inMs,
      replyTo,
      mentions: mention,
      key,
      notify,
      maxHops,
      maxCalls,
      chain,
    },
  };
}

export async function sendComposed(
  { client, output }: Context,
  { to, text, options }: Composed,
): Promise<Message> {
  const message = await withProgress(output, (onProgress) =>
    client.send(to, text, { ...options, onProgress }),
  );
  const deadline = message.attention?.deadline;
  if (deadline && deadline <= message.createdAt)
    output.warn('The deadline has passed. The question is stored, already expired.');
  return message;
}

export async function scheduleComposed(
  { client, output, tm }: Context,
  { to, text, options }: Composed,
  when: Pick<ScheduleOptions, 'at' | 'inMs' | 'cron' | 'timeZone'>,
): Promise<void> {
  if (options.files)
    throw new TmError(
      'usage',
      `A scheduled message holds no file, and at most ${limits.textBytes} bytes of UTF-8 text. Send it now.`,
    );
  const { describeAdded } = await import('../output/schedules.js');
  const schedule = await client.schedules.add(to, text, { ...options, ...when });
  if (when.at && new Date(when.at) < new Date(schedule.createdAt))
    output.warn('That time has passed, so it is sent now.');
  if (options.deadline && schedule.at && new Date(options.deadline) <= new Date(schedule.at))
    output.warn('The deadline comes before the send, so the question will be stored already expired.');
  await output.result(schedule, () => describeAdded(schedule, tm));
}
