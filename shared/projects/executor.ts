// A project has one job, which takes the planning turn and then each task turn as its next step.
// Whoever changes a project holds the runtime's lock, so the ledger, the job and the messages that
// follow from a change commit together, and no crash can lose or repeat any of them.
import { v7 as uuid } from 'uuid';
import { limits } from '../contract/limits.js';
import { checkPlan } from '../plans/graph.js';
import { progressOf } from '../plans/standing.js';
import type { Plan } from '../contract/schemas/plans.js';
import type { ProjectTurn, StopReason } from '../contract/schemas/projects.js';
import { splitByBytes } from '../text/text.js';
import type { JobRow } from '../jobs/job-row.js';
import type { RuntimeWork } from '../jobs/runtime-work.js';
import { endJob, queueJob, suspendJob, takePriority } from '../jobs/transitions.js';
import { isOpenJob } from '../questions/outcome.js';
import { Ledger, type TaskRow, readChecks } from './ledger.js';
import { planNotice, pulseNotice, receiptNotice } from './notices.js';
import { type TurnReport, judgeTurn, newTask, nextMove, nextTask } from './rules.js';

export function isProjectJob({ kind }: JobRow): boolean {
  return kind === 'plan' || kind === 'task';
}

/** For a turn whose task has been completed or dropped in the ledger, which leaves nothing to judge. */
const settledByHand: TurnReport = { failure: { text: '' } };

/** A claim looks at a project twice in one transaction, and reads it once. */
const ledgers = new WeakMap<JobRow, Ledger>();

export class ProjectExecutor {
  #forgotten = false;

  constructor(
    readonly work: RuntimeWork,
    readonly job: JobRow & { accessible: boolean },
    readonly ledger: Ledger,
  ) {}

  /** Loads the job's project, lets `change` act on it, and saves it. Nothing if the project was never opened. */
  static async change<Value>(
    work: RuntimeWork,
    job: ProjectExecutor['job'],
    change: (executor: ProjectExecutor) => Value | Promise<Value>,
  ): Promise<Value | undefined> {
    const ledger = ledgers.get(job) ?? (await Ledger.load(work.tx, job.id));
    if (!ledger) return undefined;
    const executor = new ProjectExecutor(work, job, ledger);
    const value = await change(executor);
    await executor.save();
    return value;
  }

  get settings() {
    return this.work.runtime.policy.core_loop;
  }

  async save(): Promise<void> {
    const { work, job, ledger } = this;
    ledger.project.spend.calls = job.calls;
    if (this.#forgotten) {
      ledgers.delete(job);
      await work.tx.query('DELETE FROM projects WHERE id = $1', [job.id]);
    } else {
      ledgers.set(job, ledger);
      await ledger.save(work.tx, work.now);
    }
  }

  /** Writes the plan into the ledger, or refuses it whole. */
  async adoptPlan(plan: Plan): Promise<void> {
    const { work, job, ledger, settings } = this;
    checkPlan(plan.tasks, await readChecks(work.tx, work.runtime.id));
    ledger.tasks.push(...plan.tasks.map((task, index) => newTask(task, index + 1)));
    Object.assign(ledger.project, {
      title: plan.title,
      state: 'active',
      version: 1,
      approved: !settings.plan_approval,
    });
    job.kind = 'task';
    this.post('information', planNotice(ledger, settings.executor_enabled));
    this.advance();
  }

  /** No project comes of the request. One that only intake took for work leaves no trace. */
  abandonPlanning(planFailure: string): void {
    const { project } = this.ledger;
    Object.assign(project, { state: 'unplanned', stopReason: 'cancelled', planFailure });
    this.#forgotten = project.origin === 'intake';
  }

  /** Hands the request to the handler again as an ordinary message, so that it is not swallowed. */
  fallThrough(planFailure: string): void {
    const { work, job, ledger } = this;
    this.abandonPlanning(planFailure);
    if (this.settings.plan_approval) {
      // An ordinary turn could do the very work that had to be approved.
      this.#forgotten = false;
      return endJob(work, job, 'failed', { reason: 'invalid_plan' });
    }
    // The agent's own note of a goal is nothing to answer.
    if (ledger.project.origin === 'agent') return endJob(work, job, 'failed');
    job.kind = 'message';
    this.#nextStep();
    queueJob(work, job);
  }

  /** Brings the job in line with the ledger: queued for a turn, parked, or ended with a receipt. */
  advance(): void {
    const { work, job, ledger, settings } = this;
    const { project, tasks } = ledger;
    if (project.state !== 'active' || job.state === 'running') return;
    if (ledger.current && ledger.current.status !== 'in_progress') {
      // It was completed or dropped by hand while its turn waited for a retry or for answers.
      this.endTurn(settledByHand);
      if (job.asked) work.questions.cancelledJobIds.push(job.id);
    }
    if (ledger.current && job.state === 'suspended' && !project.parked) return;
    this.#pulse();

    const move = nextMove(project, tasks, settings);
    if (move !== 'turn' && move !== 'wait') return this.stop(move);
    project.parked = move === 'wait';
    if (move === 'wait') return job.state === 'suspended' ? undefined : suspendJob(work, job);
    if (!ledger.current) {
      this.#nextStep();
      job.chainId = uuid();
    }
    if (job.state === 'queued') return;
    // To the back of the queue, so that questions are served between turns.
    job.priority = takePriority(work);
    queueJob(work, job);
  }

  /** The task of the turn that is starting or going on. It is picked only now, so it follows every edit. */
  beginTurn(): TaskRow | undefined {
    const { project, tasks, current } = this.ledger;
    const task = current ?? (project.state === 'active' ? nextTask(tasks) : undefined);
    if (task?.status === 'open') {
      task.status = 'in_progress';
      project.currentPosition = task.position;
    }
    return task;
  }

  endTurn(report: TurnReport): void {
    const task = this.ledger.current;
    if (!task) return;
    Object.assign(task, judgeTurn(task, report, this.settings.executor_max_task_attempts));
    const outcome = task.status === 'done' || task.status === 'dropped' ? task.status : 'no_progress';
    this.#recordTurn(task, outcome, report.check);
  }

  /** Ends the run. A handler that is running is told to stop, and its finish ends the job. */
  stop(reason: StopReason, { rejected = false } = {}): void {
    const { work, job, ledger, settings } = this;
    const { project, current } = ledger;
    const withReceipt = project.state === 'active' && !rejected && settings.receipt_enabled;
    if (current?.status === 'in_progress') {
      Object.assign(current, { status: 'open', evidence: null });
      this.#recordTurn(current, 'interrupted');
    } else {
      this.endTurn(settledByHand);
    }
    Object.assign(project, { state: rejected ? 'rejected' : 'stopped', stopReason: reason, parked: false });
    project.spend.calls = job.calls;
    if (withReceipt) this.post('response', receiptNotice(ledger));

    if (job.state === 'running') work.tx.notify('tm_api', `check:${work.runtime.id}`);
    else if (isOpenJob(job.state) || job.state === 'failed' || job.state === 'dead_letter')
      endJob(work, job, reason === 'cancelled' && !rejected ? 'cancelled' : 'completed');
    if (reason === 'cancelled') work.questions.cancelledJobIds.push(job.id);
    if (rejected) work.questions.ends.push({ questionId: job.messageId, state: 'unanswered' });
  }

  /** Neither kind starts a handler. A `response` answers the request, if that is still open. */
  post(attention: 'information' | 'response', text: string): void {
    const { roomId, agentId: senderId, messageId: replyTo } = this.ledger.project;
    if (!this.job.accessible) return;
    const parts = splitByBytes(text, limits.textBytes);
    for (const part of parts)
      this.work.drafts.push({
        id: uuid(),
        roomId,
        senderId,
        replyTo,
        attention,
        text: part,
        parts: parts.length,
      });
  }

  #pulse(): void {
    const { ledger, settings } = this;
    const { done } = progressOf(ledger.tasks);
    const newlyDone = done - ledger.project.pulsed;
    if (newlyDone < settings.pulse_every_n_tasks) return;
    ledger.project.pulsed = done - (newlyDone % settings.pulse_every_n_tasks);
    if (settings.pulse_enabled) this.post('information', pulseNotice(ledger));
  }

  #recordTurn(task: TaskRow, outcome: ProjectTurn['outcome'], check?: TurnReport['check']): void {
    const { project, newTurns } = this.ledger;
    Object.assign(project, {
      currentPosition: null,
      turns: project.turns + 1,
      runTurns: project.runTurns + 1,
    });
    newTurns.push({
      number: project.turns,
      position: task.position,
      step: this.job.step,
      outcome,
      failure: outcome === 'no_progress' || outcome === 'dropped' ? task.lastFailure : null,
      check: check ?? null,
      endedAt: this.work.now.toISOString(),
    });
  }

  /** A step with all its attempts before it, and none of the earlier calls counted against its chain. */
  #nextStep(): void {
    const { job } = this;
    const step = job.attempt > 0 ? job.step + 1 : job.step;
    Object.assign(job, {
      step,
      attempt: 0,
      failures: 0,
      startPauses: 0,
      excused: job.calls,
      asked: null,
      handlerState: null,
    });
    if (!this.work.added.has(job)) this.work.changed.set(job.id, job);
  }
}
