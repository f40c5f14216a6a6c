import { endpoints } from '../../shared/contract/endpoints.js';
import { TmError } from '../../shared/contract/errors.js';
import { type EndpointName, routes } from '../../shared/contract/routes.js';
import { ValidationError, validate } from '../../shared/contract/validate.js';
import type { Call, Operations, PublicCall } from './call.js';
import { eraseOperations } from './erasing/erase.js';
import { changesOperations } from './changes/changes.js';
import { exitOperations } from './events/exits.js';
import { fileOperations } from './files/files.js';
import { healthOperations } from './health.js';
import { deliveryOperations } from './hooks/deliver.js';
import { hookOperations } from './hooks/hooks.js';
import { requireScopes } from './authenticate.js';
import { contactOperations } from './identities/contacts.js';
import { identityOperations } from './identities/identities.js';
import { signInOperations } from './identities/sign-in-links.js';
import { tokenOperations } from './identities/tokens.js';
import { workerOperations } from './workers/worker-calls.js';
import { inboxOperations } from './messages/inbox.js';
import { readOperations } from './messages/read.js';
import { sendOperations } from './messages/send.js';
import { meterOperations } from './meter/meter.js';
import { noteOperations } from './notes/notes.js';
import { progressOperations } from './progress/read.js';
import { agentOperations } from './owners/agents.js';
import { deleteAgentOperations } from './owners/delete-agent.js';
import { invitationOperations } from './owners/invitations.js';
import { requireWithinWorkerLimits } from './owners/worker-limits.js';
import { projectOperations } from './projects/operations.js';
import { questionOperations } from './questions/questions.js';
import { waitingOperations } from './questions/waiting.js';
import { readerOperations } from './readers/readers.js';
import { requestOperations } from './requests/operations.js';
import { changeOperations } from './rooms/changes.js';
import { groupOperations } from './rooms/groups.js';
import { roomOperations } from './rooms/rooms.js';
import { jobRecordOperations } from './runtimes/job-records.js';
import { manageOperations } from './runtimes/manage.js';
import { registerOperations } from './runtimes/register.js';
import { reportOperations } from './runtimes/reports.js';
import { termOperations } from './runtimes/terms.js';
import { usageOperations } from './runtimes/usage.js';
import { scheduleOperations } from './schedules/schedules.js';
import { searchOperations } from './search/search.js';

const operations: Operations = {
  ...healthOperations,
  ...identityOperations,
  ...tokenOperations,
  ...signInOperations,
  ...contactOperations,
  ...agentOperations,
  ...deleteAgentOperations,
  ...invitationOperations,
  ...hookOperations,
  ...deliveryOperations,
  ...roomOperations,
  ...changeOperations,
  ...groupOperations,
  ...sendOperations,
  ...readOperations,
  ...fileOperations,
  ...searchOperations,
  ...eraseOperations,
  ...inboxOperations,
  ...readerOperations,
  ...questionOperations,
  ...waitingOperations,
  ...registerOperations,
  ...reportOperations,
  ...jobRecordOperations,
  ...manageOperations,
  ...termOperations,
  ...usageOperations,
  ...workerOperations,
  ...progressOperations,
  ...requestOperations,
  ...meterOperations,
  ...noteOperations,
  ...exitOperations,
  ...scheduleOperations,
  ...projectOperations,
  ...changesOperations,
};

/** The one way into an operation, from HTTP and from a socket: scopes, then the input, then the work. */
export function perform(name: EndpointName, input: unknown, call: Call | PublicCall): Promise<unknown> {
  const { needs } = routes[name];
  if (needs !== 'public') {
    const { caller } = call as Call;
    requireWithinWorkerLimits(caller, name);
    requireScopes(caller, needs);
  }
  const operation = operations[name] as (input: unknown, call: Call | PublicCall) => Promise<unknown>;
  return operation(checked(name, input), call);
}

function checked(name: EndpointName, input: unknown): unknown {
  try {
    return validate(endpoints[name].input, input);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    if (error.path[0] === 'policy') throw new TmError('invalid_policy', error.message);
    if (error.path[0] === 'plan') throw new TmError('invalid_plan', error.message);
    if (error.path[0] === 'outcome' && error.path[1] === 'result')
      throw new TmError('invalid_result', error.message);
    throw error;
  }
}
