import { isDeepStrictEqual } from 'node:util';
import { v7 as uuid } from 'uuid';
import type { Checked } from '../../../shared/contract/endpoints.js';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { Policy } from '../../../shared/contract/schemas/policy.js';
import type { Runtime } from '../../../shared/contract/schemas/runtimes.js';
import type { Database, Transaction } from '../../../shared/db/database.js';
import { reviewQuestionsTo } from '../../../shared/questions/reviews.js';
import { settleQuestions } from '../../../shared/questions/settle.js';
import { defaultPolicy, runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import type { Call, Operations } from '../call.js';
import { lockIdentities } from '../identities/lock.js';
import { lockRoomsOf } from '../../../shared/rooms/lock.js';
import { requireAgent } from './find.js';
import { viewRuntimes } from './view.js';

type Registration = Checked<'runtimes.register'>;
type Backlog = { messages: number; questions: number };

const noBacklog: Backlog = { messages: 0, questions: 0 };

const skipHistory = `
  INSERT INTO cursors (runtime_id, room_id, seq)
  SELECT $1, r.id, r.last_seq FROM members m JOIN rooms r ON r.id = m.room_id WHERE m.identity_id = $2`;

const requestHistory = `
  INSERT INTO scan_requests (runtime_id, room_id) SELECT $1, room_id FROM members WHERE identity_id = $2 AND open`;

const countHistory = `
  SELECT count(*)::int AS messages, (count(*) FILTER (WHERE attention = 'question'))::int AS questions
  FROM members JOIN messages USING (room_id) WHERE identity_id = $1 AND open AND sender_id <> $1`;

const offerChecks = 'UPDATE runtimes SET checks = $2 WHERE id = $1 AND checks <> $2';

export const registerOperations = {
  async 'runtimes.register'(input, call) {
    const { db, caller } = call;
    requireAgent(caller);
    const isKnown =
      (await db.query('SELECT FROM runtimes WHERE agent_id = $1 AND name = $2', [caller.id, input.name]))
        .length > 0;
    const backlog = isKnown ? undefined : await create(input, call);
    const runtimes = await viewRuntimes(db, caller.id);
    const runtime = runtimes.find(({ name }) => name === input.name);
    if (!runtime) throw runtimeNotFound();
    requireAgreement(runtime, input);
    requireTimeoutFits(input, runtime.policy);
    if (input.checks) await db.query(offerChecks, [runtime.id, input.checks]);
    const otherRuntimes = runtimes.filter((other) => other !== runtime).map(({ name }) => name);
    return { ...runtime, created: backlog !== undefined, backlog: backlog ?? noBacklog, otherRuntimes };
  },
} satisfies Partial<Operations>;

/** Returns nothing if another worker has just created it. */
async function create(input: Registration, { db, queue, caller }: Call): Promise<Backlog | undefined> {
  const { name, from = 'beginning', policy = input.policyIfNew ?? defaultPolicy } = input;
  requireTimeoutFits(input, policy);
  const backlog = from === 'now' ? noBacklog : await countBacklog(db, caller.id);
  const id = uuid();
  await queue.create(id);
  const otherNames = await db.transaction(async (tx) => {
    await lockIdentities(tx, caller.id);
    const names = (
      await tx.query<{ name: string }>('SELECT name FROM runtimes WHERE agent_id = $1', [caller.id])
    ).map((row) => row.name);
    if (names.includes(name) || names.length >= limits.runtimesPerAgent) return names;
    await lockRoomsOf(tx, caller.id);
    await tx.query(
      'INSERT INTO runtimes (id, agent_id, name, start_from, policy) VALUES ($1, $2, $3, $4, $5)',
      [id, caller.id, name, from, policy],
    );
    tx.notify('tm_api', `identity:${caller.id}`);
    await (from === 'now' ? startNow : startAtBeginning)(tx, id, caller.id);
    return undefined;
  });
  if (!otherNames) return backlog;
  await queue.delete(id);
  if (otherNames.includes(name)) return undefined;
  throw new TmError(
    'runtime_limit',
    `An agent has at most ${limits.runtimesPerAgent} runtimes. Use one of ${otherNames.join(', ')}, or remove one with "tm runtimes delete NAME".`,
  );
}

async function startNow(tx: Transaction, runtimeId: string, agentId: string): Promise<void> {
  await tx.query(skipHistory, [runtimeId, agentId]);
  await settleQuestions(tx, { doneWith: await reviewQuestionsTo(tx, agentId) });
}

async function startAtBeginning(tx: Transaction, runtimeId: string, agentId: string): Promise<void> {
  tx.notify('tm_scanner', runtimeId);
  await tx.query(requestHistory, [runtimeId, agentId]);
}

/** It reads the agent's whole history, so it must hold none of its rooms. */
function countBacklog(db: Database, agentId: string): Promise<Backlog> {
  return db.transaction(async (tx) => {
    tx.allowBulk();
    return (await tx.queryByCost<Backlog>(countHistory, [agentId]))[0] as Backlog;
  });
}

function requireAgreement(
  runtime: Runtime,
  { from = runtime.from, policy = runtime.policy }: Registration,
): void {
  const stored: Record<string, unknown> = { from: runtime.from, ...flattened(runtime.policy) };
  const given = JSON.parse(JSON.stringify({ from, ...flattened(policy) })) as Record<string, unknown>;
  const show = (value: unknown) => JSON.stringify(value)?.slice(0, 200) ?? 'unset';
  const differing = Object.keys({ ...stored, ...given }).filter(
    (key) => !isDeepStrictEqual(stored[key], given[key]),
  );
  if (differing.length === 0) return;
  const name = /^[\w.-]+$/.test(runtime.name) ? runtime.name : runtime.id;
  throw new TmError(
    'runtime_configuration_conflict',
    `The runtime "${runtime.name}" exists with other settings: ` +
      `${differing.map((key) => `${key} is ${show(stored[key])}, not ${show(given[key])}`).join('; ')}. ` +
      'Leave out --from and --policy to use what is stored. Its position cannot be changed; its policy can: ' +
      `tm runtimes configure ${name} --version ${runtime.version} --policy FILE`,
  );
}

/** So that a difference within `core_loop` is named by its own key. */
function flattened({ core_loop, ...policy }: Policy): object {
  return { ...policy, ...core_loop };
}

function requireTimeoutFits({ handlerTimeoutMs = 0 }: Registration, { maxHandlerSeconds }: Policy): void {
  if (handlerTimeoutMs <= maxHandlerSeconds * 1000) return;
  throw new TmError(
    'invalid_request',
    `A handler timeout of ${handlerTimeoutMs} ms is above the policy's maxHandlerSeconds (${maxHandlerSeconds}). Lower the one or raise the other.`,
  );
}
