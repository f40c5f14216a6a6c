// A runtime's policy and its pause.
import { isDeepStrictEqual } from 'node:util';
import { TmError } from '../../../shared/contract/errors.js';
import { isUuid } from '../../../shared/contract/references.js';
import { type Policy, requirePlainZones } from '../../../shared/contract/schemas/policy.js';
import { name as runtimeName } from '../../../shared/contract/schemas/primitives.js';
import { strict, validate } from '../../../shared/contract/validate.js';
import { reapLapsedLeases } from '../../../shared/jobs/lapsed-leases.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { setEpisode } from '../../../shared/runtimes/episodes.js';
import { countJobs, runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import type { Call, Operations } from '../call.js';
import { createRuntime } from './create.js';
import { placeOf, withRuntime } from './find.js';
import { withChanges } from './policy-changes.js';
import { viewRuntime } from './view.js';

export const termOperations = {
  'runtimes.configure': ({ runtime, version, policy }, call) =>
    changeTerms(call, runtime, async (work) => {
      const { version: current } = work.runtime;
      if (version !== current) {
        throw new TmError(
          'version_conflict',
          `The runtime is at version ${current}, not ${version}. See its policy with "tm runtimes inspect", then pass --version ${current}.`,
        );
      }
      await reapLapsedLeases(work);
      if (countJobs(work.runtime, 'running') > 0) {
        const name = call.caller.kind === 'agent' ? work.runtime.name : runtime;
        throw new TmError(
          'runtime_busy',
          `A handler is running. Pause first ("tm runtimes pause ${name}"), let it finish, then configure and resume. "tm runtimes set" need not wait.`,
        );
      }
      await storePolicy(work, policy);
    }),

  async 'runtimes.apply'({ runtime, policy, from = 'beginning' }, call) {
    const { id, agentId, name } = await placeOf(call, runtime);
    const isNew = id === undefined;
    if (isNew && isUuid(name)) throw runtimeNotFound();
    if (isNew) validate(strict({ runtime: runtimeName }), { runtime: name });
    const created = isNew && (await createRuntime(call, { agentId, name, from, policy })) !== undefined;
    return { ...(await changeTerms(call, runtime, (work) => storeIfOther(work, policy))), created };
  },

  'runtimes.set': ({ runtime, changes }, call) =>
    changeTerms(call, runtime, (work) => storeIfOther(work, withChanges(work.runtime.policy, changes))),

  'runtimes.pause': ({ runtime }, call) =>
    changeTerms(call, runtime, (work) => void (work.runtime.pause = {})),

  'runtimes.resume': ({ runtime }, call) =>
    changeTerms(call, runtime, (work) => {
      work.runtime.pause = null;
      setEpisode(work.runtime, 'pause', undefined);
    }),
} satisfies Partial<Operations>;

async function storePolicy({ tx, runtime }: RuntimeWork, policy: Policy): Promise<void> {
  requirePlainZones(policy.activeWindows, runtime.policy.activeWindows);
  await tx.query('UPDATE runtimes SET policy = $2, version = version + 1 WHERE id = $1', [
    runtime.id,
    policy,
  ]);
}

async function storeIfOther(work: RuntimeWork, policy: Policy): Promise<void> {
  const asStored = (each: Policy): unknown => JSON.parse(JSON.stringify(each));
  if (!isDeepStrictEqual(asStored(work.runtime.policy), asStored(policy))) await storePolicy(work, policy);
}

/** The grant is voided in the same transaction, so no claim is made on the old terms. */
async function changeTerms(
  call: Call,
  reference: string,
  change: (work: RuntimeWork) => void | Promise<void>,
) {
  const { id, agentId } = await withRuntime(call, reference, async (work) => {
    await change(work);
    work.voidGrant();
    for (const told of new Set([call.caller.id, work.runtime.agentId]))
      work.tx.notify('tm_api', `identity:${told}`);
    return work.runtime;
  });
  return viewRuntime(call.db, agentId, id);
}
