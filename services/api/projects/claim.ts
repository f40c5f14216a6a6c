// What a claim does about projects. With `core_loop` off it reads and writes nothing.
import { limits } from '../../../shared/contract/limits.js';
import { classify } from '../../../shared/plans/intake/classify.js';
import type { TurnFacts } from '../../../shared/contract/schemas/plans.js';
import { cutToBytes } from '../../../shared/text/text.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { endJob } from '../../../shared/jobs/transitions.js';
import { ProjectExecutor, isProjectJob } from '../../../shared/projects/executor.js';
import { type Ledger, type TaskRow, readChecks } from '../../../shared/projects/ledger.js';
import { startsJob } from '../../../shared/runtimes/triggers.js';
import { newProject } from './new-project.js';

/** The last look before any call of a project's handler, a retry included: is it still wanted, and approved? */
export async function mayTakeTurn(work: RuntimeWork, job: LoadedJob): Promise<boolean> {
  await ProjectExecutor.change(work, job, (executor) => {
    // The job keeps the request's deadline for as long as that holds.
    const request = { ...job, message: { ...job.message, deadline: null } };
    if (executor.ledger.project.origin === 'agent' || startsJob(request, work.runtime, work.now))
      executor.advance();
    else endJob(work, job, 'skipped', { error: 'The policy no longer accepts this project.' });
  });
  return job.state === 'queued';
}

/** What the handler of a job that has started is told of its project. Intake decides here, under the policy of now. */
export async function describeTurn(work: RuntimeWork, job: LoadedJob): Promise<TurnFacts | undefined> {
  const { core_loop: settings } = work.runtime.policy;
  const { sender: requester, text } = job.message;
  const isNew = job.kind === 'message' && job.calls === 1 && job.step === 1;
  if (settings.intake_enabled && isNew && classify(text, settings).kind === 'work')
    await newProject(work, job, { origin: 'intake', requester, text }).save();
  if (!isProjectJob(job)) return undefined;

  return ProjectExecutor.change(work, job, async (executor) => {
    if (job.kind === 'plan') return { planning: { checks: await readChecks(work.tx, work.runtime.id) } };
    const task = executor.beginTurn();
    return task && taskFacts(executor.ledger, task);
  });
}

function taskFacts({ project, tasks }: Ledger, task: TaskRow): TurnFacts {
  const { id, position, title, acceptance, check, lastFailure, failureDetail, dependsOn } = task;
  const bytesEach = Math.floor(limits.dependencyEvidenceBytes / dependsOn.length);
  return {
    project: { id: project.id, title: project.title, requester: project.requester.number },
    task: {
      id,
      position,
      title,
      acceptance,
      check: check ?? undefined,
      lastFailure: [lastFailure, failureDetail].filter(Boolean).join('\n') || undefined,
    },
    dependencies: dependsOn.map((other) => {
      const done = tasks[other - 1] as TaskRow;
      const evidence = cutToBytes(done.evidence ?? '', bytesEach);
      const truncated = evidence !== done.evidence || undefined;
      return { position: other, title: done.title, evidence, verified: done.verified, truncated };
    }),
  };
}
