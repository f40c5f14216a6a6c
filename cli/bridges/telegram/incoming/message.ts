// Decides what a message of the paired chat is: a command, an answer to a request, or a question.
import type { Message } from '@grammyjs/types';
import type { Session } from '../chat/session.js';
import type { Link, Memory, Taking } from '../state/memory.js';
import { typedText } from '../text/typed.js';
import { currentPlace, offerAgents } from './agents.js';
import { obey, readCommand } from './commands.js';
import { fileOf } from './files.js';
import { type Outcome, conclude } from './outcome.js';
import { take } from './take.js';

export async function hearMessage(
  session: Session,
  updates: number[],
  messages: Taking['messages'],
): Promise<void> {
  const [first] = messages;
  const at = first.message_id;
  const endWith = (outcome: Outcome | Promise<Outcome>) =>
    conclude(session, { updates, at }, Promise.resolve(outcome));
  const typed = messages.map(typedText).filter(Boolean).join('\n\n');
  const hasFiles = messages.some(fileOf);
  // What is forwarded is somebody else's words, which command and allow nothing.
  const isOwn = first.forward_origin === undefined;
  const repliedAt = first.reply_to_message?.message_id;
  const link = repliedAt === undefined ? undefined : session.memory.linkAt(repliedAt);
  const command = isOwn ? readCommand(typed) : undefined;

  if (typed === '' && !hasFiles) return endWith({ say: 'An agent can be sent text, photos and files.' });
  const beginsThread = command?.name === 'new' && (command.argument !== '' || hasFiles);
  if (command && !beginsThread && !hasFiles)
    return conclude(session, { updates, at }, obey(session, command, link?.place).then(remembering(at)));
  if (repliedAt !== undefined && !link && !beginsThread)
    return endWith({
      say: 'That was not sent: the thread of the message that it replies to is not known. Send it again, but not as a reply.',
    });

  const text = beginsThread ? command.argument : isOwn ? typed.replace(/^\/(?=\/)/, '') : typed;
  const canAnswer = isOwn && !hasFiles && !beginsThread;
  const request = link ? link.request : canAnswer ? listeningRequest(session.memory, at) : undefined;
  if (request && !beginsThread)
    return canAnswer
      ? take(session, { updates, messages, text, to: { request } })
      : endWith({ say: 'That was not sent: a request is answered in words of your own.' });

  const place = (beginsThread ? undefined : link?.place) ?? (await currentPlace(session));
  if (!place) return endWith(offerAgents(session, 'That was not sent. Choose an agent, and send it again.'));
  const to = beginsThread ? { agent: place.agent, room: place.room } : place;
  return take(session, { updates, messages, text: withQuote(first, text), to });
}

/** A reply to a command is then an ordinary message, and not one to an unknown thread. */
function remembering(at: Link['at']): (outcome: Outcome) => Outcome {
  return (outcome) => ({ ...outcome, change: (kept) => (outcome.change?.(kept), kept.links.push({ at })) });
}

/** The one question that the current thread's agent has put to the person before they wrote this. */
function listeningRequest(memory: Memory, at: number): string | undefined {
  const { cards, current } = memory.kept;
  const isHere = (question?: string) =>
    current?.thread !== undefined && memory.linkOf(question)?.place.thread === current.thread;
  const listening = cards.filter((card) => card.at !== undefined && card.at < at && isHere(card.listensIn));
  return listening.length === 1 ? listening[0]?.request : undefined;
}

/** A reply can point at a few words of the other message. */
function withQuote({ quote }: Message, text: string): string {
  return quote?.is_manual ? `${quote.text.replace(/^/gm, '> ')}\n\n${text}` : text;
}
