// All that the job core knows of kinds of job. The kinds themselves are in shared/job-kinds/.
import type { AttemptOutcome, JobFacts } from '../contract/schemas/jobs.js';
import type { QuestionReason } from '../contract/schemas/questions.js';
import type { CheckedResult } from '../contract/schemas/results.js';
import type { StoredMessage } from '../messages/stored.js';
import { type KindConditions, type LoadedJob, type ReachableJob, jobSelector } from './job-row.js';
import type { Verdict } from './verdict.js';

type Eventually<Value> = Value | Promise<Value>;

/** `Work` is the transaction that holds the runtime's lock. */
export interface KindOfJob<Work> extends KindConditions {
  /** Whether a message that starts a job starts one of this kind. The first kind in the table to say so gets it. */
  takes?(message: StoredMessage): boolean;
  /** What its asker is told for as long as it is open. */
  waitReason?: QuestionReason;
  /** A field that only the result of this kind may have, and the fact by which a handler knows the kind. */
  ownResult?: { field: keyof CheckedResult; fact: keyof JobFacts };
  /** Marks a kind that calls no handler, and so spends no budget. It gives the ids of those that may be queued. */
  findFree?(work: Work): Promise<string[]>;
  /** The last look before each attempt. A verdict keeps the job from starting, at no cost. */
  holdBack(work: Work, job: LoadedJob): Eventually<Verdict | undefined>;
  /** Called once as each attempt starts. */
  start?(work: Work, job: LoadedJob): Eventually<void>;
  /** What its handler is told, beside what every handler is. A repeated claim asks again. */
  facts?(work: Work, job: LoadedJob): Eventually<Partial<JobFacts> | undefined>;
  /** What an attempt's outcome means, given what it would mean for any job. */
  judge?(work: Work, job: LoadedJob, proposed: Verdict, outcome: AttemptOutcome): Eventually<Verdict>;
  /** Hears of every end before it happens, whatever the cause, and may put another move in its place. */
  followEnd?(work: Work, job: ReachableJob, end: Verdict & { move: 'end' }): Eventually<Verdict>;
}

export class KindTable<Work> {
  /** The SQL for the `SelectedJob`s that meet a condition on the row of `jobs` named `j`. */
  readonly selectJobs: (which: string) => string;
  readonly all: [name: string, kind: KindOfJob<Work>][];

  constructor(readonly byName: Readonly<Record<string, KindOfJob<Work>>>) {
    this.all = Object.entries(byName);
    this.selectJobs = jobSelector(this.all);
  }

  of({ kind }: { kind: string }): KindOfJob<Work> {
    const found = this.byName[kind];
    if (!found) throw new Error(`A job is of the kind "${kind}", which this release does not know.`);
    return found;
  }

  isFree(job: { kind: string }): boolean {
    return this.of(job).findFree !== undefined;
  }

  nameFor(message: StoredMessage): string | undefined {
    return this.all.find(([, kind]) => kind.takes?.(message))?.[0];
  }
}
