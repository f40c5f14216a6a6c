// What the server holds of the agents that a file names, or named.
import type { TerminalMessage } from '../../../sdk/client/terminal-message.js';
import { TmError } from '../../../shared/contract/errors.js';
import { defaults } from '../../../shared/contract/limits.js';
import type { Policy } from '../../../shared/contract/schemas/policy.js';
import { sameName } from '../file/entry-rules.js';
import type { WantedSchedule } from '../file/schema.js';
import type { WantedAgent } from '../file/wanted.js';

export interface StoredAgent {
  id: string;
  name: string;
  number: string;
  runtime: string;
  /** None until the runtime is made. */
  policy?: Policy;
  /** The ids of its contacts. */
  contacts: string[];
  schedules: (WantedSchedule & { id: string })[];
}

type Named = Pick<WantedAgent, 'name' | 'runtime'>;

export async function readWorld(client: TerminalMessage, named: Named[]): Promise<StoredAgent[]> {
  const agents = await client.agents.list();
  if (agents.length === 0) return [];
  const [runtimes, rooms, schedules] = await Promise.all([
    client.runtimes.list(),
    client.contacts.list(),
    client.schedules.list(),
  ]);
  const stored = agents.flatMap(({ id, name, number }) => {
    const entry = named.find((each) => sameName(each.name, name));
    if (!entry) return [];
    const own = runtimes.filter(({ agent }) => agent.id === id);
    const runtime = chooseRuntime(
      name,
      entry.runtime,
      own.map((each) => each.name),
    );
    const room = rooms.find((contact) => contact.id === id)?.roomId;
    const asked = schedules.flatMap(({ id, conversationId, kind, cron, timeZone = 'UTC', text }) =>
      conversationId === room && kind === 'question' && cron ? { id, cron, tz: timeZone, text } : [],
    );
    const policy = own.find((each) => each.name === runtime)?.policy;
    return { id, name, number, runtime, policy, schedules: asked };
  });
  return Promise.all(
    stored.map(async (agent) => {
      const contacts = await client.agents.contacts(agent.id).list();
      return { ...agent, contacts: contacts.filter(({ state }) => state === 'accepted').map(({ id }) => id) };
    }),
  );
}

/** A second runtime would answer every question once more. */
function chooseRuntime(agent: string, given: string | undefined, names: string[]): string {
  const name = given ?? ((names.length === 1 && names[0]) || defaults.runtimeName);
  if (names.length === 0 || names.includes(name)) return name;
  throw new TmError(
    'invalid_config',
    `${agent} has no runtime "${name}". With "runtime", name one that it has: ${names.join(', ')}.`,
  );
}
