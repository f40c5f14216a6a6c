import { setImmediate } from 'node:timers/promises';
import { TmError, hasCode } from '../../../shared/contract/errors.js';
import { toStorable } from '../../../shared/text/text.js';
import { Connection } from '../../connection/connection.js';
import { retryPassingFaults } from '../../connection/retry.js';
import type { ExitStatus } from '../results.js';
import type { Session } from './session.js';

/** Posts the exit to the agent's own room. It tries until the server has it, refuses it, or the agent knows. */
export async function announceExit(session: Session, exit: ExitStatus): Promise<void> {
  const { owner, chain, settings } = session.launch;
  const silentSuccess = exit.status === 'completed' && session.output.isEmpty;
  if (!owner || !settings.notifyOnExit || (silentSuccess && !settings.notifyOnExitEmptySuccess)) return;

  const { sessionId, name } = session.summary;
  const tail = toStorable(session.output.tail(settings.notifyTailChars)) || undefined;
  const { signal } = session.exitKnown;
  const connection = new Connection(owner.server, owner.token);
  const post = () =>
    connection
      .call('exits.post', { sessionId, name, ...exit, tail, chain }, { signal, retries: 0 })
      .catch((error) => {
        // While the server is replaced, whatever stands in front of it may answer anything.
        throw hasCode(error, 'unexpected_response') ? new TmError('unavailable', error.message) : error;
      });
  // A poll that was waiting for this exit answers first.
  await setImmediate();
  // A refusal is for good (the token was revoked, or cannot write), and the host has nobody to tell.
  if (!signal.aborted) await retryPassingFaults(post, { signal }).catch(() => {});
  connection.close();
}
