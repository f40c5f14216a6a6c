// A pressed button. The server takes a request's first answer only, so a second or a late press changes nothing.
import type { CallbackQuery } from '@grammyjs/types';
import { describeRequestEnd } from '../../../output/requests.js';
import { readPress } from '../chat/buttons.js';
import { isRefusal } from '../chat/patience.js';
import type { Session } from '../chat/session.js';
import { listAgents, turnTo } from './agents.js';
import type { Outcome } from './outcome.js';
import { ownChain } from './take.js';

const stale = 'This button has done its work.';

export async function hearPress(session: Session, { id, data, message }: CallbackQuery): Promise<Outcome> {
  const { chat, client, patiently } = session;
  const press = readPress(data);
  if ('request' in press) {
    await chat.toast(id, await answer(session, press.request, press.choice));
    return {};
  }
  const agents = 'room' in press ? await patiently(() => listAgents(client)) : [];
  const agent = agents.find(({ room }) => 'room' in press && room === press.room);
  await chat.toast(id, agent ? '' : stale);
  if (agent && message) await chat.setButtons(message.message_id, []);
  return agent ? turnTo(agent) : {};
}

/** Resolves to what the person is told. */
async function answer({ client, patiently }: Session, id: string, number: number): Promise<string> {
  try {
    const request = await patiently(() => client.requests.get(id));
    const choice = request.choices[number];
    if (request.state !== 'waiting') return `${describeRequestEnd(request)} (This press changes nothing.)`;
    if (choice === undefined) return stale;
    return describeRequestEnd(
      await patiently(() => client.requests.answer(id, { choice, chain: ownChain() })),
    );
  } catch (error) {
    if (isRefusal(error)) return error.message;
    throw error;
  }
}
