// What a claim does about projects. With `core_loop` off it reads and writes nothing.
import { limits } from '../contract/limits.js';
import type { TurnFacts } from '../contract/schemas/plans.js';
import type { LoadedJob } from '../jobs/job-row.js';
import type { RuntimeWork } from '../jobs/runtime-work.js';
import type { Verdict } from '../jobs/verdict.js';
import { classify } from '../plans/intake/classify.js';
import { startsJob } from '../runtimes/triggers.js';
import { cutToBytes } from '../text/text.js';
import { forgetClaim } from './commits.js';
import { ProjectExecutor } from './executor.js';
import { type TaskRow, readChecks } from './ledger.js';
import { newProject } from './new-project.js';

/** Intake: makes a message's first attempt the planning turn of a project, if the policy of now takes it for work. */
export function takeInWork(work: RuntimeWork, job: LoadedJob): void {
  const { core_loop: settings } = work.runtime.policy;
  const { sender: requester, text } = job.message;
  const isNew = job.calls === 1 && job.step === 1;
  if (settings.intake_enabled && isNew && classify(text, settings).kind === 'work')
    newProject(work, job, { origin: 'intake', requester, text }).save();
}

/** The last look before any call of a project's handler, a retry included: is it still wanted, and approved? */
export async function holdTurnBack(work: RuntimeWork, job: LoadedJob): Promise<Verdict | undefined> {
  const executor = await ProjectExecutor.open(work, job);
  if (!executor) return undefined;
  // The job keeps the request's deadline for as long as that holds.
  const request = { ...job, message: { ...job.message, deadline: null } };
  if (executor.ledger.project.origin !== 'agent' && !startsJob(request, work.runtime, work.now))
    return { move: 'end', state: 'skipped', error: 'The policy no longer accepts this project.' };
  executor.advance();
  return executor.save();
}

export function beginTurn(work: RuntimeWork, job: LoadedJob): Promise<void> {
  return ProjectExecutor.change(work, job, async (executor) => {
    await forgetClaim(executor);
    executor.beginTurn();
  });
}

export async function planningFacts(work: RuntimeWork): Promise<TurnFacts> {
  return { planning: { checks: await readChecks(work.tx, work.runtime.id) } };
}

export async function taskFacts(work: RuntimeWork, job: LoadedJob): Promise<TurnFacts | undefined> {
  const { ledger } = (await ProjectExecutor.open(work, job)) ?? {};
  if (!ledger?.current) return undefined;
  const { project, tasks, current: task } = ledger;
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
