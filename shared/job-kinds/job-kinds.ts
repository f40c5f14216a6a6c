// The kinds of job. A new kind is an entry here; the job core asks this table and names none.
import { judgeChanges } from '../changes/thread.js';
import type { JobKind as JobKindName } from '../contract/schemas/jobs.js';
import { KindTable } from '../jobs/job-kind.js';
import type { JobKind, JobKinds } from '../jobs/runtime-work.js';
import { toMessage } from '../messages/stored.js';
import { beginRecheck, findRechecks, judgeRecheck, recheckFacts } from '../projects/recheck.js';
import { followEnd, judgePlanning, judgeTask } from '../projects/turn-end.js';
import { beginTurn, holdTurnBack, planningFacts, takeInWork, taskFacts } from '../projects/turn-start.js';
import { startsJob } from '../runtimes/triggers.js';

const ordinary: JobKind = {
  judge: judgeChanges,
  holdBack({ runtime, now }, job) {
    if (job.answeredByHand) return { move: 'end', state: 'skipped', error: 'It was answered by hand.' };
    if (startsJob(job, runtime, now)) return undefined;
    return { move: 'end', state: 'skipped', error: 'The policy no longer accepts this message.' };
  },
};

const projectTurn: JobKind = {
  waitReason: 'project',
  cancelledWhen: `(SELECT stop_reason FROM projects WHERE id = j.id) = 'cancelled'`,
  answersAlone: (messageId) =>
    `EXISTS (SELECT FROM projects WHERE message_id = ${messageId} AND state <> 'unplanned' OFFSET 0)`,
  holdBack: holdTurnBack,
  start: beginTurn,
  followEnd,
};

export const jobKinds: JobKinds = new KindTable({
  event: {
    ...ordinary,
    takes: ({ event }) => event != null,
    facts: (_, { message }) => ({ event: toMessage(message).payload }),
  },
  message: { ...ordinary, takes: () => true, start: takeInWork },
  plan: {
    ...projectTurn,
    ownResult: { field: 'plan', fact: 'planning' },
    facts: planningFacts,
    judge: judgePlanning,
  },
  task: { ...projectTurn, ownResult: { field: 'task', fact: 'task' }, facts: taskFacts, judge: judgeTask },
  recheck: {
    ...projectTurn,
    findFree: findRechecks,
    start: beginRecheck,
    facts: recheckFacts,
    judge: judgeRecheck,
  },
} satisfies Record<JobKindName, JobKind>);
