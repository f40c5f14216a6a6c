import { TmError } from '../../../shared/contract/errors.js';
import { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import type { Call } from '../call.js';
import type { Caller } from '../authenticate.js';

export function requireAgent({ kind }: Caller): void {
  if (kind !== 'agent')
    throw new TmError(
      'agent_required',
      'Only an agent has runtimes. Choose its --profile, or make one with "tm init --kind agent".',
    );
}

/** The id of the caller's runtime with that name or id. */
export async function findRuntimeId({ db, caller }: Call, reference: string): Promise<string> {
  requireAgent(caller);
  const [runtime] = await db.query<{ id: string }>(
    'SELECT id FROM runtimes WHERE agent_id = $1 AND (name = $2 OR id::text = lower($2))',
    [caller.id, reference],
  );
  if (!runtime) throw runtimeNotFound();
  return runtime.id;
}

/** Changes one of the caller's runtimes under its lock. */
export async function withRuntime<Value>(
  call: Call,
  reference: string,
  change: (work: RuntimeWork) => Value | Promise<Value>,
): Promise<Value> {
  const runtimeId = await findRuntimeId(call, reference);
  return call.db.transaction(async (tx) => {
    const work = await RuntimeWork.lock(tx, call, runtimeId);
    if (!work) throw runtimeNotFound();
    const value = await change(work);
    await work.save();
    return value;
  });
}
