// Which agent the chat talks to.
import type { InlineKeyboardButton } from '@grammyjs/types';
import type { TerminalMessage } from '../../../../sdk/client/terminal-message.js';
import { quote } from '../../../../shared/text/text.js';
import { writePress } from '../chat/buttons.js';
import type { Session } from '../chat/session.js';
import type { Place } from '../state/memory.js';
import { inert } from '../text/rich.js';
import type { Outcome } from './outcome.js';

export type Agent = Place & { number: string };

const buttonsShown = 20;

export async function listAgents(client: TerminalMessage): Promise<Agent[]> {
  return (await client.contacts.list()).flatMap(({ kind, name, number, roomId }) =>
    kind === 'agent' && roomId ? { agent: name, room: roomId, number } : [],
  );
}

/** Nothing if several have that name. */
export function agentNamed(agents: Agent[], name: string): Agent | undefined {
  const found = agents.filter(
    ({ agent, number }) => number === name || agent.toLowerCase() === name.toLowerCase(),
  );
  return found.length === 1 ? found[0] : undefined;
}

/** Where a message that is no reply goes. Nothing if the chat has yet to choose. */
export async function currentPlace({
  memory,
  client,
  firstAgent,
  patiently,
}: Session): Promise<Place | undefined> {
  if (memory.kept.current) return memory.kept.current;
  const agents = await patiently(() => listAgents(client));
  const found = firstAgent ? agentNamed(agents, firstAgent) : agents.length === 1 ? agents[0] : undefined;
  return found && { agent: found.agent, room: found.room };
}

export async function offerAgents({ client, patiently }: Session, words: string): Promise<Outcome> {
  const agents = await patiently(() => listAgents(client));
  if (agents.length === 0) return { say: 'No agent is your contact yet. "tm up" starts one.' };
  const buttons = agents.slice(0, buttonsShown).map(({ agent, number, room }): InlineKeyboardButton[] => [
    {
      text: quote(agentNamed(agents, agent) ? agent : `${agent} (${number})`),
      callback_data: writePress({ room }),
    },
  ]);
  return {
    say: agents.length > buttonsShown ? `${words} For one that is not shown: /agent NAME` : words,
    buttons,
  };
}

export function turnTo({ agent, room }: Place): Outcome {
  return {
    say: ['Your next message begins a new thread with ', inert(agent, { bold: true }), '.'],
    change: (kept) => (kept.current = { agent, room }),
  };
}
