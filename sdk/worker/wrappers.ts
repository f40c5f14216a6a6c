import { type HandlerEnd, callHandler } from './call-handler.js';
import type { HandlerClock } from './handler-clock.js';
import { withCheck } from './with-check.js';
import { withMeter, withSandbox } from './with-guards.js';
import { withFiles } from './with-files.js';
import { withGateway } from './with-gateway.js';
import { withRefusals } from './with-refusals.js';
import { withSetup } from './with-setup.js';
import { withTools } from './with-tools.js';
import { withWorktree } from './with-worktree.js';
import type { Attempt, GuardedHandler, Wrapper } from './wrapper.js';

/** What stands around every handler, in a worker and in a trial. The outermost is first. */
export const wrappers: readonly Wrapper[] = [
  withFiles,
  withRefusals,
  withWorktree,
  withMeter,
  withSandbox,
  withGateway,
  withSetup,
  withCheck,
  withTools,
];

/** `stop` is the controller of the job's signal. The timeout is the handler's alone. */
export function callWrapped(
  attempt: Attempt,
  call: { handler: GuardedHandler; stop: AbortController; timeoutMs: number; clock?: HandlerClock },
  around: readonly Wrapper[] = wrappers,
): Promise<HandlerEnd> {
  const [outer, ...inner] = around;
  if (!outer)
    return callHandler(call.handler, attempt.job, attempt.stop ?? call.stop, call.timeoutMs, call.clock);
  const { guards, needsTm } = call.handler;
  return outer({ ...attempt, guards, needsTm }, (changed) => callWrapped(changed, call, inner));
}
