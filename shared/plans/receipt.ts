import type { Project, StopReason, Task } from '../contract/schemas/projects.js';
import { counted, quote } from '../text/text.js';
import { describeCost } from '../words/cost.js';
import { describeRefusals } from '../words/refusals.js';
import { blockers, isUnfinished, progressOf, shortId } from './standing.js';

type Facts = Pick<Project, 'id' | 'title' | 'stopReason' | 'turns' | 'spend' | 'tasks' | 'refused'>;

/** All evidence and failures together, so that the receipt of the largest plan still fits in one answer. */
const quotedBytes = 32_000;

export const stopMeanings: Record<StopReason, string> = {
  complete: 'every task is done',
  partial: 'some tasks were dropped',
  blocked: 'the open tasks wait for dropped ones',
  cap: 'the run used all its turns',
  budget: 'the spend ceiling was reached',
  cancelled: 'the project was ended early',
};

export function describeProgress({ total, done, verified, dropped }: Project['progress']): string {
  const proof = done > 0 ? ` (${verified} verified, ${done - verified} self-reported)` : '';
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

/** What was proved and what was not, from the ledger alone. */
export function writeReceipt({ id, title, stopReason, turns, spend, tasks, refused }: Facts): string {
  const blocked = blockers(tasks);
  const cut = (text: string | null) => quote(text ?? '', Math.floor(quotedBytes / tasks.length));
  const lastFailure = (task: Task) => (task.lastFailure ? [`Last failure: ${cut(task.lastFailure)}`] : []);
  const evidence = (task: Task) => [`Evidence: ${cut(task.evidence)}`];
  const section = (heading: string, belongs: (task: Task) => boolean, details: (task: Task) => string[]) => {
    const lines = tasks
      .filter(belongs)
      .flatMap((task) => [
        `  ${task.position}. ${task.title}`,
        ...details(task).map((line) => `     ${line}`),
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
    ...section(
      'Done and verified',
      (task) => task.verified,
      (task) => [...evidence(task), `Check "${task.check}" passed in ${task.lastCheck?.durationMs} ms.`],
    ),
    ...section('Done, self-reported', (task) => task.status === 'done' && !task.verified, evidence),
    ...section('Dropped', (task) => task.status === 'dropped', lastFailure),
    ...section(
      'Blocked',
      (task) => blocked.has(task.position),
      (task) => [`Waits for dropped task ${blocked.get(task.position)?.join(', ')}.`],
    ),
    ...section('Started, not done', (task) => waits(task) && begun(task), lastFailure),
    ...section('Not started', (task) => waits(task) && !begun(task), lastFailure),
    ...(refused.length > 0 ? [describeRefusals(refused)] : []),
    [
      `Turns: ${turns}. Spend: ${describeSpend(spend)}.`,
      ...(stopReason === 'cap' || stopReason === 'budget'
        ? [`To go on: tm projects resume ${shortId(id)}`]
        : []),
    ].join('\n'),
  ].join('\n\n');
}
