// An owned agent's token is within reach of the program that it runs, so it can widen nothing.
import { TmError } from '../../../shared/contract/errors.js';
import type { EndpointName } from '../../../shared/contract/routes.js';
import type { Caller } from '../authenticate.js';

/** What only the owner may do, and the command with which they do it. */
const leftToOwner: Partial<Record<EndpointName, [what: string, command: string]>> = {
  'tokens.create': ['make a token', 'agents token'],
  'tokens.revoke': ['revoke a token', 'tokens revoke'],
  'links.create': ['sign in to the console', 'console'],
  'contacts.change': ['change its contacts', 'contacts ... --for AGENT'],
  'runtimes.configure': ['change a policy', 'runtimes configure'],
  'runtimes.apply': ['change a policy', 'runtimes apply'],
  'runtimes.set': ['change a policy', 'runtimes set'],
  'runtimes.resume': ['end a pause', 'runtimes resume'],
  'runtimes.retry': ['revive a dead letter', 'runtimes retry'],
  'runtimes.delete': ['delete a runtime', 'runtimes delete'],
  'runtimes.release': ['declare a worker dead', 'runtimes declare-dead'],
};

export function requireWithinWorkerLimits({ ownerId, name }: Caller, endpoint: EndpointName): void {
  const reserved = ownerId === null ? undefined : leftToOwner[endpoint];
  if (!reserved) return;
  const [what, command] = reserved;
  throw new TmError(
    'owner_required',
    `"${name}" has an owner, so its own token cannot ${what}. The owner can, with "tm ${command}".`,
  );
}
