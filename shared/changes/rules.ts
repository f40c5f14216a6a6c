// The commit that the last finish recorded is the truth. These rules say what a finish records.
import { TmError } from '../contract/errors.js';
import type { ChangeReport, ChangeSummary, RecordedWork } from '../contract/schemas/changes.js';

export interface Recorded {
  version: number;
  work: RecordedWork;
}

/** `step` is a task's position or a job's message. Only a step that `isDone` moves the branch. */
export function applyReport(
  before: Recorded | null,
  report: ChangeReport,
  { step, isDone }: { step: string; isDone: boolean },
): Recorded {
  const { branch, base, parent, commit, ref, ready } = report;
  const version = before?.version ?? 0;
  const draft = commit !== parent && { [step]: { commit, ref } };
  // A draft moves no branch, and its next attempt lays it on whatever is there by then.
  if (report.version !== version && before && before.work.state !== 'discarded' && draft && !isDone)
    return { version, work: { ...before.work, steps: { ...before.work.steps, ...draft } } };
  if (report.version !== version)
    throw new TmError(
      'version_conflict',
      'Its branch was discarded, or moved by another job, while this one worked. It must begin again from there.',
    );
  const goesOn = before?.work.commit === parent && before.work.state !== 'discarded';
  const nothing = { files: [], total: { files: 0, added: 0, removed: 0 } };
  const work: RecordedWork = goesOn
    ? before.work
    : { state: 'open', branch, base, commit: parent, ...nothing, steps: before?.work.steps ?? {} };
  const { [step]: _, ...steps } = work.steps;

  if (commit !== parent && ready && isDone)
    return {
      version: version + 1,
      work: { state: 'open', branch, base, commit, ...ready, steps: { ...steps, [step]: { commit } } },
    };
  return { version: goesOn ? version : version + 1, work: { ...work, steps: { ...steps, ...draft } } };
}

/** Whether the report's commit is a new one that was taken. */
export function isOnBranch({ parent, commit }: ChangeReport, work: RecordedWork): boolean {
  return commit !== parent && commit === work.commit;
}

export function attachedTo({ diff, bundle }: RecordedWork): string[] {
  return [diff ?? [], bundle ?? []].flat();
}

export function summaryIfAny(recorded: Recorded | null): ChangeSummary | undefined {
  const { work } = recorded ?? {};
  return work && work.state !== 'discarded' && work.commit !== work.base ? summaryOf(work) : undefined;
}

export function summaryOf({ branch, base, commit, files, total }: RecordedWork): ChangeSummary {
  return { branch, base, commit, files, total };
}
