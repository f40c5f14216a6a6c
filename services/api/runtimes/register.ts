import { isDeepStrictEqual } from 'node:util';
import type { Checked } from '../../../shared/contract/endpoints.js';
import { TmError } from '../../../shared/contract/errors.js';
import type { Policy } from '../../../shared/contract/schemas/policy.js';
import type { Runtime } from '../../../shared/contract/schemas/runtimes.js';
import { defaultPolicy, runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import type { Call, Operations } from '../call.js';
import { type Backlog, createRuntime, noBacklog } from './create.js';
import { requireAgent, runtimeNamesOf } from './find.js';
import { viewRuntimes } from './view.js';

type Registration = Checked<'runtimes.register'>;

const noteWorker = `
  UPDATE runtimes SET checks = $2, in_worktrees = $3 WHERE id = $1 AND (checks <> $2 OR in_worktrees <> $3)`;

export const registerOperations = {
  async 'runtimes.register'(input, call) {
    const { db, caller } = call;
    requireAgent(caller);
    const isKnown =
      (await db.query('SELECT FROM runtimes WHERE agent_id = $1 AND name = $2', [caller.id, input.name]))
        .length > 0;
    const backlog = isKnown ? undefined : await create(input, call);
    const runtimes = await viewRuntimes(db, [caller.id]);
    const runtime = runtimes.find(({ name }) => name === input.name);
    if (!runtime) throw runtimeNotFound();
    requireAgreement(runtime, input, caller.ownerId !== null);
    requireTimeoutFits(input, runtime.policy);
    if (input.checks) await db.query(noteWorker, [runtime.id, input.checks, input.worktree ?? false]);
    const otherRuntimes = runtimes.filter((other) => other !== runtime).map(({ name }) => name);
    return { ...runtime, created: backlog !== undefined, backlog: backlog ?? noBacklog, otherRuntimes };
  },
} satisfies Partial<Operations>;

async function create(input: Registration, call: Call): Promise<Backlog | undefined> {
  const { name, from = 'beginning', policy = input.policyIfNew ?? defaultPolicy } = input;
  const { id: agentId, name: agent, ownerId } = call.caller;
  // A new runtime would come with a budget of its own.
  if (ownerId !== null) {
    const names = (await runtimeNamesOf(call.db, agentId)).map((runtime) => `"${runtime.name}"`);
    throw new TmError(
      'owner_required',
      `"${agent}" has an owner, who has made no runtime "${name}". ${names.length > 0 ? `Run ${names.join(' or ')}, or have` : 'Have'} ` +
        `the owner make it: tm runtimes apply '${agent}/${name}' --policy FILE`,
    );
  }
  requireTimeoutFits(input, policy);
  return createRuntime(call, { agentId, name, from, policy });
}

function requireAgreement(
  runtime: Runtime,
  { from = runtime.from, policy = runtime.policy }: Registration,
  isOwned: boolean,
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
      'Leave out --from and --policy to use what is stored. Its position cannot be changed; ' +
      (isOwned
        ? 'its owner can change its policy, with "tm runtimes set".'
        : `its policy can, with --apply-policy or: tm runtimes configure ${name} --version ${runtime.version} --policy FILE`),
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
