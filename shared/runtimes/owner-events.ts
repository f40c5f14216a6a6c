// The events in an owner's own room. Each names the agent, the cause and the command that mends it.
import { v7 as uuid } from 'uuid';
import type { Sender } from '../contract/schemas/identities.js';
import type { Wait } from '../contract/schemas/waits.js';
import type { Queryable } from '../db/database.js';
import type { Draft } from '../messages/post.js';
import { quote, quoted } from '../text/text.js';
import { dollars } from '../words/cost.js';
import { type OwnerNews, noWorkerMs } from './episodes.js';
import type { RuntimeRow } from './runtime-row.js';

interface Told {
  cause: string;
  /** What follows the agent's name. */
  says: string;
  /** What the command does. */
  mend: string;
  command: string;
  fields?: object;
}

const noteBytes = 500;

const ceilings: Partial<
  Record<Wait['cause'], { key: string; of: string; format: (amount: number) => string }>
> = {
  cost_per_day: { key: 'maxCostUsdPerDay', of: "today's budget", format: dollars },
  tokens_per_day: { key: 'maxTokensPerDay', of: "today's tokens", format: String },
  calls_per_hour: { key: 'maxCallsPerHour', of: "this hour's calls", format: String },
};

const utc = (time: string) => `${time.slice(0, 16).replace('T', ' ')} UTC`;

/** None for an agent that has no owner. */
export async function ownerEvents(db: Queryable, runtime: RuntimeRow, all: OwnerNews[]): Promise<Draft[]> {
  const [found] = await db.query<Sender & { ownerId: string | null }>(
    'SELECT id, number, name, owner_id FROM identities WHERE id = $1',
    [runtime.agentId],
  );
  if (!found?.ownerId) return [];
  const { ownerId, ...agent } = found;
  const path = `${agent.name}/${runtime.name}`;
  const reference = /^[^-/][^/]*\/[^/]+$/.test(path) ? quoted(path) : runtime.id;
  return all.map((news) => {
    const { cause, says, mend, command, fields } = describe(news, reference);
    const event = { kind: news.kind, agent, runtimeId: runtime.id, cause, command, ...fields };
    const text = `${agent.name} ${says}\n${mend}: ${command}`;
    return { id: uuid(), roomId: ownerId, senderId: ownerId, text, event };
  });
}

function describe(news: OwnerNews, runtime: string): Told {
  switch (news.kind) {
    case 'budget':
      return describeBudget(news, runtime);
    case 'paused':
      return describePause(news, runtime);
    case 'dead_letter':
      return {
        cause: 'out_of_attempts',
        says: `has given up on a job, which ran out of attempts. "tm runtimes log ${runtime}" shows its error.`,
        mend: 'To try it again',
        command: `tm runtimes retry ${runtime} ${news.messageId}`,
        fields: { messageId: news.messageId },
      };
    case 'no_worker':
      return {
        cause: 'no_worker',
        says: `has had work waiting for ${noWorkerMs / 60_000} minutes, and no worker is connected.`,
        mend: 'To start one, in the folder of its tm.yaml',
        command: 'tm up',
      };
  }
}

function describeBudget({ holds, wait }: OwnerNews & { kind: 'budget' }, runtime: string): Told {
  const { cause, used = 0, ceiling = 0, until } = wait;
  const { key, of, format } = ceilings[cause] as NonNullable<(typeof ceilings)['paused']>;
  const usage = `${format(used)} of ${format(ceiling)}`;
  return {
    cause,
    says: until
      ? `has no room left in ${of} (${usage} used), so its work waits until ${utc(until)}.`
      : `has used ${Math.floor((100 * used) / ceiling)}% of ${of} (${usage}).`,
    mend: 'To allow more',
    command: `tm runtimes set ${runtime} ${key}=${Math.max(2 * ceiling, Math.ceil(used + (wait.needs ?? 1)))}`,
    fields: { holds, used, ceiling, until },
  };
}

/** A program's own output is left out, since a notification carries this text to another host. */
function describePause({ cause, pause, messageId }: OwnerNews & { kind: 'paused' }, runtime: string): Told {
  const note = pause.note && quote(pause.note, noteBytes);
  const says = {
    handler: `has paused itself. ${note}`,
    quota: `is paused until ${utc(pause.until ?? '')}. ${note ?? 'Its provider is out of quota.'}`,
    repeated_errors:
      'has paused itself, since its program failed to start three times alike. "tm ps" shows the error.',
  };
  return {
    cause,
    says: says[cause],
    mend: cause === 'quota' ? 'To try sooner' : 'Once that is mended',
    command: `tm runtimes resume ${runtime}`,
    fields: { until: pause.until, messageId },
  };
}
