// An attempt in a worktree: which work it begins with, and what becomes of the work that it ends with.
import { resolve } from 'node:path';
import { limits } from '../../shared/contract/limits.js';
import type { AttemptOutcome } from '../../shared/contract/schemas/jobs.js';
import type { Refusal } from '../../shared/contract/schemas/results.js';
import { quote } from '../../shared/text/text.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { branchFor } from '../git/names.js';
import { movedPath, movedWord } from '../git/paths.js';
import { Place } from '../git/place.js';
import { Work } from '../git/work.js';
import type { Worktrees } from '../git/worktrees.js';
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
  const isProject = Boolean(project ?? planning);
  const assignment = {
    client,
    ...stepOf(job),
    isProject,
    copy: worktrees.copy,
    warn: warn ?? (() => undefined),
  };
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

/** A check's folder, and the paths in its command, become the same ones in the worktree. */
function movedInto(work: Work, attempt: Equipped): Attempt {
  const { repository } = attempt.worktrees;
  const worktree = { top: repository.top, root: work.root };
  const checks = new Map(
    [...attempt.checks].map(([name, check]) => {
      const command = check.command.map((word) => movedWord(worktree, word));
      return [name, { ...check, command, cwd: movedPath(worktree, check.cwd) }];
    }),
  );
  const { hadDraft, hasWholeDraft, wasDiscarded } = work.start;
  const lostWork = hadDraft ? !hasWholeDraft : attempt.job.attempt > 1 || wasDiscarded;
  const filesWereReset = !work.isRescued && lostWork;
  const job = { ...attempt.job, cwd: resolve(work.root, repository.prefix), worktree, filesWereReset };
  return { ...attempt, job, checks, worktree: { root: work.root, gitDir: repository.gitDir, work } };
}

async function conclude(work: Work, attempt: Equipped, outcome: AttemptOutcome): Promise<AttemptOutcome> {
  const { job, client } = attempt;
  const { parent, floor, hadDraft } = work.start;
  if (outcome.type === 'error' || !keepsWork(outcome, job) || !work.isSetUp || !work.assignment.step) {
    await work.showOnBranch(floor);
    return outcome;
  }
  const changes = await work.report();
  const hasChanged = changes.commit !== parent;
  const ready = hasChanged && (await isDone(outcome, job, client));
  const [described] = await Promise.all([
    ready ? describeCommit(work.place.repository, changes, attempt) : undefined,
    work.showOnBranch(ready ? changes.commit : floor),
  ]);
  const news = (hasChanged || hadDraft || job.task) && {
    changes: { ...changes, ready: described },
  };
  const refused = notKept(work);
  if (outcome.type !== 'result' || refused.length === 0) return { ...outcome, ...news };
  const all = [...refused, ...(outcome.result.refused ?? [])].slice(0, limits.refusals);
  return { ...outcome, ...news, result: { ...outcome.result, refused: all } };
}

function notKept({ editedSubmodules, start: { setAside } }: Work): Refusal[] {
  const cut = (what: string) => quote(what, limits.refusalBytes - 3);
  const submodules = editedSubmodules.map((path) => ({
    what: cut(`keep its changes to the submodule ${path}`),
    allow: 'a worker whose --cwd is that submodule',
  }));
  if (!setAside) return submodules;
  const what = cut(`keep earlier changes that conflict with later work in ${setAside.conflicts.join(', ')}`);
  return [{ what, allow: `git cherry-pick ${setAside.ref}` }, ...submodules];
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
  if (result.task?.status === 'done') return true;
  const task = await findTask(client, job);
  return task?.status === 'done' || (task?.evidence != null && !result.task && endsTurn(result));
}
