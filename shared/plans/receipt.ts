import type { RecordedWork } from '../contract/schemas/changes.js';
import type { Project, StopReason, Task } from '../contract/schemas/projects.js';
import { counted, cutToBytes, quote } from '../text/text.js';
import { describeChanges, shortCommit } from '../words/changes.js';
import { describeFailedCheck } from '../words/checks.js';
import { describeCost } from '../words/cost.js';
import { describeRefusals } from '../words/refusals.js';
import { blockers, hasRegressed, isUnfinished, progressOf, shortId } from './standing.js';

type Facts = Pick<
  Project,
  'id' | 'title' | 'stopReason' | 'turns' | 'spend' | 'tasks' | 'refused' | 'staleChecks' | 'changes'
>;

/** All evidence and failures together, so that the receipt of the largest plan still fits in one answer. */
const quotedBytes = 32_000;

export const stopMeanings: Record<StopReason, string> = {
  complete: 'every task is done',
  partial: 'some tasks were dropped',
  blocked: 'the open tasks wait for dropped ones',
  cap: 'the run used all its turns',
  budget: 'the spend ceiling was reached',
  cancelled: 'the project was ended early',
  regressed: 'a check that had passed fails on the final state',
};

const staleProof =
  'That proof is older than the last change: the check was not run again on the final state.';

export function mendOfRegression(projectId: string, tm = 'tm'): string {
  const id = shortId(projectId);
  return `To go on, add a task that mends it (${tm} tasks add ${id} TITLE --acceptance TEXT), then: ${tm} projects resume ${id}`;
}

export function describeProgress({
  total,
  done,
  verified,
  dropped,
  regressed = 0,
}: Project['progress']): string {
  const broken = regressed > 0 ? `, ${regressed} regressed` : '';
  const proof =
    done > 0 ? ` (${verified} verified, ${done - verified - regressed} self-reported${broken})` : '';
  return `${done} of ${counted(total, 'task')} done${proof}${dropped > 0 ? `, ${dropped} dropped` : ''}`;
}

export function describeSpend({
  calls,
  unreported,
  inputTokens,
  outputTokens,
  costUsd,
  unpriced,
}: Project['spend']): string {
  if (calls === 0) return 'nothing';
  if (unreported === calls) return `unknown (${counted(calls, 'handler call')} reported no usage)`;
  const cost =
    costUsd === null || (costUsd === 0 && unpriced) ? 'an unknown cost' : describeCost(costUsd, unpriced);
  const unknown = unreported > 0 ? `; ${unreported} more reported no usage` : '';
  return `${inputTokens + outputTokens} tokens and ${cost}, as reported by ${counted(calls - unreported, 'handler call')}${unknown}`;
}

function describeWork(work: RecordedWork, projectId: string): string {
  if (work.state === 'discarded') return 'Its changes were discarded.';
  if (work.commit === work.base)
    return `Nothing is committed: the files are those of ${shortCommit(work.base)}.`;
  return describeChanges(work, shortId(projectId));
}

/** What was proved and what was not, from the ledger alone. */
export function writeReceipt(facts: Facts): string {
  const { id, title, stopReason, turns, spend, tasks, refused, staleChecks = [], changes } = facts;
  const blocked = blockers(tasks);
  const bytesEach = Math.floor(quotedBytes / tasks.length);
  const cut = (text: string | null) => quote(text ?? '', bytesEach);
  const lastFailure = (task: Task) => (task.lastFailure ? [`Last failure: ${cut(task.lastFailure)}`] : []);
  const evidence = (task: Task) => [`Evidence: ${cut(task.evidence)}`];
  const commitOf = ({ position, status }: Task) => {
    const { commit, ref } = changes?.steps[position] ?? {};
    if (ref) return [`Its changes are not on the branch. They are kept as ${ref}`];
    if (commit) return [`Commit: ${shortCommit(commit)}`];
    return changes && status === 'done' ? ['It has no commit.'] : [];
  };
  const section = (heading: string, belongs: (task: Task) => boolean, details: (task: Task) => string[]) => {
    const lines = tasks
      .filter(belongs)
      .flatMap((task) => [
        `  ${task.position}. ${task.title}`,
        ...[...details(task), ...commitOf(task)].map((line) => `     ${line}`),
      ]);
    return lines.length > 0 ? [[heading, ...lines].join('\n')] : [];
  };
  const waits = (task: Task) => isUnfinished(task) && !blocked.has(task.position);
  const begun = (task: Task) => task.attempts > 0 || task.status === 'in_progress';

  return [
    [
      `Receipt for "${title}" (project ${shortId(id)})`,
      stopReason ? `Stop reason: ${stopReason} (${stopMeanings[stopReason]})` : 'The run has not ended.',
      `${describeProgress(progressOf(tasks))}.`,
    ].join('\n'),
    ...section('Regressed', hasRegressed, ({ check, lastCheck }) => [
      `Check "${check}" had passed, but now ${lastCheck ? cutToBytes(describeFailedCheck(lastCheck), bytesEach) : 'fails'}.`,
    ]),
    ...section(
      'Done and verified',
      (task) => task.verified,
      (task) => [
        ...evidence(task),
        `Check "${task.check}" passed in ${task.lastCheck?.durationMs} ms.`,
        ...(staleChecks.includes(task.check ?? '') ? [staleProof] : []),
      ],
    ),
    ...section('Done, self-reported', (task) => task.status === 'done' && task.check === null, evidence),
    ...section('Dropped', (task) => task.status === 'dropped', lastFailure),
    ...section(
      'Blocked',
      (task) => blocked.has(task.position),
      (task) => [`Waits for dropped task ${blocked.get(task.position)?.join(', ')}.`],
    ),
    ...section('Started, not done', (task) => waits(task) && begun(task), lastFailure),
    ...section('Not started', (task) => waits(task) && !begun(task), lastFailure),
    ...(changes ? [describeWork(changes, id)] : []),
    ...(refused.length > 0 ? [describeRefusals(refused)] : []),
    [
      `Turns: ${turns}. Spend: ${describeSpend(spend)}.`,
      ...(stopReason === 'cap' || stopReason === 'budget'
        ? [`To go on: tm projects resume ${shortId(id)}`]
        : []),
      ...(stopReason === 'regressed' ? [mendOfRegression(id)] : []),
    ].join('\n'),
  ].join('\n\n');
}
