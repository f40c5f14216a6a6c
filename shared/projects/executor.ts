// A project has one job, which takes the planning turn and then each task turn as its next step.
// Whoever changes a project holds the runtime's lock, so the ledger, the job and the messages that
// follow from a change commit together, and no crash can lose or repeat any of them.
import { v7 as uuid } from 'uuid';
import { summaryIfAny } from '../changes/rules.js';
import { limits } from '../contract/limits.js';
import { checkPlan } from '../plans/graph.js';
import { progressOf } from '../plans/standing.js';
import type { JobState } from '../contract/schemas/jobs.js';
import type { Plan } from '../contract/schemas/plans.js';
import type { ProjectTurn, StopReason } from '../contract/schemas/projects.js';
import { splitByBytes } from '../text/text.js';
import type { ReachableJob } from '../jobs/job-row.js';
import type { RuntimeWork } from '../jobs/runtime-work.js';
import { beginStep, carryOut } from '../jobs/transitions.js';
import { type Move, type Verdict, stateAfter, withMove } from '../jobs/verdict.js';
import { type Lineage, firstLineage } from '../messages/lineage.js';
import type { Draft } from '../messages/post.js';
import { isOpenJob } from '../questions/outcome.js';
import { Ledger, type TaskRow, readChecks } from './ledger.js';
import { planNotice, pulseNotice, receiptNotice } from './notices.js';
import { type Proof, dueChecks, finalReason, proofIn } from './proof.js';
import { type TurnReport, judgeTurn, newTask, nextMove, nextTask } from './rules.js';

/** For a turn whose task has been completed or dropped in the ledger, which leaves nothing to judge. */
const settledByHand: TurnReport = { failure: { text: '' } };

type Carried = Pick<Draft, 'files' | 'changes'> & { notice?: NonNullable<Lineage['notice']>['kind'] };

type Act = (executor: ProjectExecutor) => void | Promise<void>;

/** The projects that one transaction has read, by id. Null for one that is not there. */
class OpenLedgers extends Map<string, Ledger | null> {}

/** Changes a project's ledger, and decides what that means for its job. The job itself moves afterwards. */
export class ProjectExecutor {
  #verdict?: Verdict;
  #forgotten = false;

  constructor(
    readonly work: RuntimeWork,
    readonly job: ReachableJob,
    readonly ledger: Ledger,
  ) {}

  /** Nothing if the job has no project. */
  static async open(work: RuntimeWork, job: ReachableJob): Promise<ProjectExecutor | undefined> {
    const ledgers = work.scoped(OpenLedgers);
    if (!ledgers.has(job.id)) ledgers.set(job.id, (await Ledger.load(work.tx, job.id)) ?? null);
    const ledger = ledgers.get(job.id);
    return ledger ? new ProjectExecutor(work, job, ledger) : undefined;
  }

  /** Lets `act` change the job's project, and moves the job as that demands. */
  static async change(work: RuntimeWork, job: ReachableJob, act: Act): Promise<void> {
    const executor = await ProjectExecutor.open(work, job);
    if (!executor) return;
    await act(executor);
    await executor.commit();
  }

  /** Lets `act` change the project of a job that is about to move, and resolves to how it must move now. */
  static async review(work: RuntimeWork, job: ReachableJob, proposed: Verdict, act: Act): Promise<Verdict> {
    const executor = await ProjectExecutor.open(work, job);
    if (!executor) return proposed;
    executor.#verdict = proposed;
    await act(executor);
    return executor.save() ?? proposed;
  }

  get settings() {
    return this.work.runtime.policy.core_loop;
  }

  /** Writes the ledger, and returns what must become of the job, if anything. */
  save(): Verdict | undefined {
    const { work, job, ledger } = this;
    ledger.project.spend.calls = job.calls;
    work.scoped(OpenLedgers).set(job.id, this.#forgotten ? null : ledger);
    if (this.#forgotten) work.tx.write('DELETE FROM projects WHERE id = $1', [job.id]);
    else ledger.save(work.tx, work.now);
    return this.#verdict;
  }

  /** Writes the ledger, and moves the job. */
  async commit(): Promise<void> {
    const verdict = this.save();
    if (verdict) await carryOut(this.work, this.job, verdict);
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
    this.post('information', planNotice(ledger, settings.executor_enabled), {
      notice: settings.plan_approval ? 'approval' : undefined,
    });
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
    const { job, ledger } = this;
    this.abandonPlanning(planFailure);
    if (this.settings.plan_approval) {
      // An ordinary job could do the very work that had to be approved.
      this.#forgotten = false;
      return this.#decide({ move: 'end', state: 'failed', reason: 'invalid_plan' });
    }
    // The agent's own note of a goal is nothing to answer.
    if (ledger.project.origin === 'agent') return this.#decide({ move: 'end', state: 'failed' });
    Object.assign(job, { kind: 'message', excused: job.calls });
    this.#decide({ move: 'next_step' });
  }

  /** Brings the job in line with the ledger: queued for a turn, parked, or ended with a receipt. */
  advance(): void {
    const { work, job, ledger, settings } = this;
    const { project, tasks } = ledger;
    const state = this.#state;
    if (project.state !== 'active' || state === 'running') return;
    if (ledger.current && ledger.current.status !== 'in_progress') {
      // It was completed or dropped by hand while its turn waited for a retry or for answers.
      this.endTurn(settledByHand);
      if (job.asked) work.settle({ cancelledJobIds: [job.id] });
    }
    if (ledger.current && state === 'suspended' && !project.parked) return;
    this.#pulse();

    const move = nextMove(project, tasks, settings);
    if (move !== 'turn' && move !== 'wait') return this.endRun(move);
    if (project.proof?.ending === 'budget') return this.endRun('budget');
    delete project.proof?.ending;
    job.kind = 'task';
    project.parked = move === 'wait';
    if (move === 'wait') return state === 'suspended' ? undefined : this.#decide({ move: 'suspend' });
    // Each turn starts a chain of its own.
    if (!ledger.current) Object.assign(job, { chainId: uuid(), excused: job.calls });
    // To the back of the queue, so that questions are served between turns.
    if (state !== 'queued') this.#decide({ move: ledger.current ? 'requeue' : 'next_step', toBack: true });
    else if (!ledger.current) beginStep(work, job);
  }

  /** A task turn's task is picked only as it starts, so that it follows every edit. */
  beginTurn(): void {
    const { project, tasks, current } = this.ledger;
    const task = current ?? (project.state === 'active' ? nextTask(tasks) : undefined);
    if (task?.status !== 'open') return;
    task.status = 'in_progress';
    project.currentPosition = task.position;
  }

  endTurn(report: TurnReport): void {
    const task = this.ledger.current;
    if (!task) return;
    Object.assign(task, judgeTurn(task, report, this.settings.executor_max_task_attempts));
    const outcome = task.status === 'done' || task.status === 'dropped' ? task.status : 'no_progress';
    this.#recordTurn(task, outcome, report.check);
  }

  /** In a worktree the work is its commit. A plain folder may be changed by any attempt of the runtime. */
  get stateOfWork(): string {
    return this.ledger.project.changes?.work.commit ?? `lease ${this.work.runtime.lastLease}`;
  }

  /** Forgets the runs of checks that the work may have outgrown. */
  updateProof(): Proof | null {
    const { project } = this.ledger;
    return (project.proof &&= proofIn(this.stateOfWork, project.proof));
  }

  /** Stops the run, once every check that passed has been run on the work as it now stands. */
  endRun(reason: StopReason): void {
    const { work, job, ledger, settings } = this;
    const proof = this.updateProof();
    const canRecheck = proof?.rechecks && settings.executor_enabled;
    if (!canRecheck || dueChecks(ledger.tasks, proof).length === 0)
      return this.stop(finalReason(reason, ledger.tasks));
    this.#interruptTurn();
    ledger.project.parked = false;
    if (this.#state !== 'queued') this.#decide({ move: 'next_step' });
    else if (!proof.ending) beginStep(work, job);
    proof.ending = reason;
    job.kind = 'recheck';
    // With the budget spent there is no grant, and nothing else would wake them.
    work.tx.notify('tm_api', `wake:${work.runtime.id}`);
  }

  /** Ends the run. A handler that is running is told to stop, and its finish ends the job. */
  stop(reason: StopReason, { rejected = false } = {}): void {
    const { work, job, ledger, settings } = this;
    const { project, tasks } = ledger;
    const withReceipt = project.state === 'active' && !rejected && settings.receipt_enabled;
    this.#interruptTurn();
    const proof = project.state === 'active' && this.updateProof();
    if (proof) project.proof = { ...proof, ending: undefined, stale: dueChecks(tasks, proof) };
    Object.assign(project, { state: rejected ? 'rejected' : 'stopped', stopReason: reason, parked: false });
    project.spend.calls = job.calls;
    if (withReceipt)
      this.post('response', receiptNotice(ledger), {
        changes: summaryIfAny(project.changes),
        notice: 'receipt',
      });

    const state = this.#state;
    if (state === 'running') work.tx.notify('tm_api', `check:${work.runtime.id}`);
    else if (isOpenJob(state) || state === 'failed' || state === 'dead_letter')
      this.#decide({ move: 'end', state: reason === 'cancelled' && !rejected ? 'cancelled' : 'completed' });
    if (reason === 'cancelled') work.settle({ cancelledJobIds: [job.id] });
    if (rejected) work.settle({ ends: [{ questionId: job.messageId, state: 'unanswered' }] });
  }

  /** Neither kind starts a handler. A `response` answers the request, if that is still open. */
  post(attention: 'information' | 'response', text: string, { notice, ...carried }: Carried = {}): void {
    const { id: projectId, requester, roomId, agentId: senderId, messageId: replyTo } = this.ledger.project;
    if (!this.job.accessible) return;
    const parts = splitByBytes(text, limits.textBytes);
    for (const [index, part] of parts.entries()) {
      const id = uuid();
      const lineage = notice && {
        ...firstLineage(id),
        notice: { kind: notice, projectId, requesterId: requester.id },
      };
      this.work.post({
        ...(index === 0 && { ...carried, lineage }),
        id,
        roomId,
        senderId,
        replyTo,
        attention,
        text: part,
        parts: parts.length,
      });
    }
  }

  #interruptTurn(): void {
    const { current } = this.ledger;
    if (current?.status !== 'in_progress') return this.endTurn(settledByHand);
    Object.assign(current, { status: 'open', evidence: null });
    this.#recordTurn(current, 'interrupted');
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

  /** The job's state, once what has been decided so far is carried out. */
  get #state(): JobState {
    return this.#verdict ? stateAfter(this.#verdict) : this.job.state;
  }

  #decide(move: Move): void {
    this.#verdict = withMove(this.#verdict ?? {}, move);
  }
}
