import { isOpen } from '../../../../sdk/client/wait.js';
import { counted, quote } from '../../../../shared/text/text.js';
import { describeDoing } from '../../../output/ps.js';
import { describeState } from '../../../output/questions.js';
import { describeCostToday, labelOf } from '../../../output/runtimes.js';
import { unlessRefused } from '../chat/patience.js';
import type { Session } from '../chat/session.js';
import type { Place } from '../state/memory.js';
import { type Words, inert } from '../text/rich.js';
import { agentNamed, currentPlace, listAgents, offerAgents, turnTo } from './agents.js';
import type { Outcome } from './outcome.js';

export const menu = [
  { command: 'new', description: 'Begin a new thread' },
  { command: 'agent', description: 'Choose the agent' },
  { command: 'status', description: 'Show what your agents are doing' },
  { command: 'cancel', description: "Cancel this thread's open questions" },
  { command: 'help', description: 'Show how this chat works' },
];

export const help = [
  'What you write or attach is a question in the current thread. Reply to an earlier message to go back to its thread.',
  '',
  ...menu.map(({ command, description }) => `/${command}  ${description}`),
  '',
  'To send text that begins with a slash, begin with two.',
].join('\n');

export interface Command {
  name: string;
  argument: string;
}

const turnsShown = 5;

/** Text that begins with a path, such as "/etc/hosts is empty", is no command. */
export function readCommand(text: string): Command | undefined {
  const [, name, argument = ''] = /^\/([a-z]+)(?:@\w+)?(?:\s+(.*))?$/is.exec(text) ?? [];
  return name === undefined ? undefined : { name: name.toLowerCase(), argument: argument.trim() };
}

/** `repliedTo` is the thread of the message that the command replies to. */
export async function obey(
  session: Session,
  { name, argument }: Command,
  repliedTo?: Place,
): Promise<Outcome> {
  if (name === 'help' || name === 'start') return { say: help };
  if (name === 'status') return status(session);
  if (name === 'agent') return chooseAgent(session, argument);
  if (name === 'cancel' && /^(all)?$/i.test(argument)) return cancel(session, argument !== '', repliedTo);
  if (name === 'cancel') return { say: '/cancel takes no word but "all".' };
  if (name !== 'new')
    return { say: 'That is none of /new, /agent, /status, /cancel and /help. To send it, begin with //.' };
  const place = await currentPlace(session);
  return place ? turnTo(place) : offerAgents(session, 'With which agent?');
}

async function chooseAgent(session: Session, name: string): Promise<Outcome> {
  const agent = agentNamed(await session.patiently(() => listAgents(session.client)), name);
  if (agent) return turnTo(agent);
  return offerAgents(
    session,
    name === '' ? 'Which agent?' : 'That is not the name of one agent of yours. Which do you mean?',
  );
}

/** It ends all of a thread's questions, so a command that is obeyed again after a kill ends nothing more. */
async function cancel(
  { client, memory, patiently }: Session,
  all: boolean,
  repliedTo?: Place,
): Promise<Outcome> {
  const { turns, current } = memory.kept;
  const chosen = turns.filter(({ place }) => all || place.thread === (repliedTo ?? current)?.thread);
  const others = turns.length - chosen.length;
  let cancelled = 0;
  // The last first, or the next in line would start as its place came free.
  for (const { place } of chosen.toReversed()) {
    const ended = await unlessRefused(patiently(() => client.cancel(place.message)));
    if (ended?.state === 'cancelled') cancelled++;
  }
  const done =
    cancelled > 0
      ? `Cancelled ${counted(cancelled, 'question')}.`
      : `Nothing is open${all ? '' : ' in this thread'}.`;
  return { say: others > 0 ? `${done} For the ${others} in other threads: /cancel all` : done };
}

async function status(session: Session): Promise<Outcome> {
  const { client, memory, patiently } = session;
  const [place, turns] = [await currentPlace(session), memory.kept.turns];
  const lines: Words[] = [
    place
      ? ['You are talking to ', inert(place.agent, { bold: true }), place.thread ? '.' : ', in a new thread.']
      : 'You have chosen no agent yet: /agent',
  ];
  for (const { agent, room, message } of turns.slice(0, turnsShown).map((turn) => turn.place)) {
    const read = () => Promise.all([client.status(message), client.getMessage(room, message)]);
    const [state, question] = (await unlessRefused(patiently(read))) ?? [];
    if (!state || !question || !isOpen(state)) continue;
    const step = state.running?.step ? `; latest step: ${quote(state.running.step)}` : '';
    lines.push(inert(`“${quote(question.payload.text, 60)}” to ${agent}: ${describeState(state)}${step}`));
  }
  if (turns.length > turnsShown)
    lines.push(`And ${counted(turns.length - turnsShown, 'more open question')}.`);
  const runtimes = (await unlessRefused(patiently(() => client.runtimes.list()))) ?? [];
  for (const runtime of runtimes) {
    const cost = describeCostToday(runtime);
    const state = `: ${describeDoing(runtime, Date.now())}${cost ? `; cost today: ${cost}` : ''}`;
    lines.push([inert(labelOf(runtime, runtimes), { bold: true }), inert(state)]);
  }
  return { say: lines.map((line) => [line, '\n\n']) };
}
