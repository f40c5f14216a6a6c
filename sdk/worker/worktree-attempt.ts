// An attempt in a worktree: which work it begins with, and what becomes of the work that it ends with.
import { join, resolve } from 'node:path';
import { limits } from '../../shared/contract/limits.js';
import type { AttemptOutcome } from '../../shared/contract/schemas/jobs.js';
import { quote } from '../../shared/text/text.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { branchFor } from '../git/names.js';
import { Place } from '../git/place.js';
import { Work } from '../git/work.js';
import { type Worktrees, pathInRepository } from '../git/worktrees.js';
import { describeCommit } from './attach-changes.js';
import { type HandlerEnd, interrupted } from './call-handler.js';
import { gitFault, isDiskFull } from './git-faults.js';
import type { Job } from './handler.js';
import { endsTurn, findTask } from './task-claim.js';
import type { Attempt } from './wrapper.js';

type Equipped = Attempt & { worktrees: Worktrees; client: TerminalMessage };

const subjectBytes = 72;

export async function inWorktree(
  attempt: Equipped,
  next: (attempt: Attempt) => Promise<HandlerEnd>,
): Promise<HandlerEnd> {
  const { signal } = attempt.job;
  let work: Work;
  try {
    work = await begin(attempt);
  } catch (error) {
    return signal.aborted ? { outcome: interrupted(signal) } : gitFault(error, 'could not be prepared');
  }
  const end = await next(movedInto(work, attempt));
  try {
    return { ...end, outcome: await conclude(work, attempt, end.outcome) };
  } catch (error) {
    if (isDiskFull(error)) work.leaveUnsaved();
    const { outcome } = end;
    const usage = (outcome.type === 'result' ? outcome.result.usage : outcome.usage) ?? {};
    return { ...end, ...gitFault(error, 'could not be committed', usage) };
  }
}

async function begin({ job, client, worktrees, afterFinish, warn }: Equipped): Promise<Work> {
  const { runtimeId, threadId, project, planning, message, signal } = job;
  // A project has the id of its job, which `chain` is.
  const owner = { runtimeId, id: project || planning ? job.chain : threadId };
  const branch = branchFor(owner, project?.title ?? message.payload.text);
  const place = await Place.hold(worktrees.repository, { ...owner, branch }, signal);
  const assignment = { client, ...stepOf(job), copy: worktrees.copy, warn: warn ?? (() => undefined) };
  const beginning = Work.begin(place, assignment, signal);
  // The thread's next job must find this one's finish recorded, so the place is held until then.
  afterFinish?.(() =>
    beginning
      .then(
        (work) => work.settle(),
        () => undefined,
      )
      .finally(place.lock.release),
  );
  return beginning;
}

function stepOf({ task, project, planning, recheck, message }: Job) {
  const subject = (text: string) =>
    quote(text.trim().split('\n', 1)[0] ?? '', subjectBytes) || 'Change files';
  if (planning || recheck) return { label: 'none', message: 'Nothing of this step is kept\n' };
  if (task && project)
    return {
      step: String(task.position),
      label: `task-${task.position}`,
      message: `${subject(task.title)}\n\nTask ${task.position} of "${project.title}".\n`,
    };
  const { messageId, sender, payload } = message;
  return {
    step: messageId,
    label: `job-${messageId.slice(-8)}`,
    message: `${subject(payload.text)}\n\nAsked for by ${sender.name} in message ${messageId}.\n`,
  };
}

/** A check that is meant for a folder of the user's checkout runs in the same folder of the worktree. */
function movedInto(work: Work, attempt: Equipped): Attempt {
  const { repository } = attempt.worktrees;
  const checks = new Map(
    [...attempt.checks].map(([name, check]) => {
      const path = pathInRepository(repository, check.cwd);
      return [name, path === undefined ? check : { ...check, cwd: join(work.root, path) }];
    }),
  );
  const { draft, wasDiscarded } = work.start;
  const filesWereReset = !work.isRescued && !draft && (attempt.job.attempt > 1 || wasDiscarded);
  const job = { ...attempt.job, cwd: resolve(work.root, repository.prefix), filesWereReset };
  return { ...attempt, job, checks, worktree: { root: work.root, gitDir: repository.gitDir, work } };
}

async function conclude(work: Work, attempt: Equipped, outcome: AttemptOutcome): Promise<AttemptOutcome> {
  const { job, client } = attempt;
  const { parent, draft } = work.start;
  if (outcome.type === 'error' || !keepsWork(outcome, job) || !work.isSetUp || !work.assignment.step) {
    await work.showOnBranch(parent);
    return outcome;
  }
  const changes = await work.report();
  const hasChanged = changes.commit !== parent;
  const ready = hasChanged && (await isDone(outcome, job, client));
  const [described] = await Promise.all([
    ready ? describeCommit(work.place.repository, changes, attempt) : undefined,
    work.showOnBranch(ready ? changes.commit : parent),
  ]);
  const news = (hasChanged || draft !== undefined || job.task) && {
    changes: { ...changes, ready: described },
  };
  if (outcome.type !== 'result' || work.editedSubmodules.length === 0) return { ...outcome, ...news };
  const refused = work.editedSubmodules.map((path) => ({
    what: quote(`keep its changes to the submodule ${path}`, limits.refusalBytes - 3),
    allow: 'a worker whose --cwd is that submodule',
  }));
  const all = [...refused, ...(outcome.result.refused ?? [])].slice(0, limits.refusals);
  return { ...outcome, ...news, result: { ...outcome.result, refused: all } };
}

/** A task that fails for good is dropped, and a dropped task's work is kept for a person to look at. */
function keepsWork(outcome: AttemptOutcome & { type: 'result' | 'stopped' }, { task }: Job): boolean {
  if (outcome.type === 'stopped') return outcome.waitsFor !== undefined;
  return outcome.result.fail === undefined || task !== undefined;
}

async function isDone(outcome: AttemptOutcome, job: Job, client: TerminalMessage): Promise<boolean> {
  if (outcome.type !== 'result') return false;
  const { result, check } = outcome;
  if (!job.task) return endsTurn(result);
  if (job.task.check !== undefined) return check?.exitCode === 0;
  return result.task?.status === 'done' || (await findTask(client, job))?.status === 'done';
}
