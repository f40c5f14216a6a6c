import { byHand } from './by-hand.js';

/** A person's new agent with a runtime of its own name. `bot` has a worker's token, and `queue` is that worker, by hand. */
export async function ownedAgent(server, me, policy = {}, name = 'coder') {
  const agent = await me.agents.create(name);
  await me.runtimes.apply(name, { policy });
  const { token } = await me.agents.token(name);
  const bot = Object.assign(server.client(token), agent, { token });
  return { bot, queue: await byHand(bot, policy, { name }) };
}

/** A colleague who has accepted an invitation to those agents. */
export async function invited(server, me, agents, name = 'Deniz') {
  const { secret } = await me.invitations.create(agents);
  const person = await server.client().connection.call('invitations.accept', { secret, name });
  return Object.assign(server.client(person.token), person);
}
