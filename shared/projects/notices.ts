// What a project says in the thread where it was asked for.
import { describeProgress, writeReceipt } from '../plans/receipt.js';
import { progressOf, shortId } from '../plans/standing.js';
import { drawTaskTree } from '../plans/tree.js';
import { describeTotal, shortCommit } from '../words/changes.js';
import type { RecordedWork } from '../contract/schemas/changes.js';
import type { Project } from '../contract/schemas/projects.js';
import { counted } from '../text/text.js';
import { toUsd } from '../runtimes/money.js';
import type { Ledger, ProjectRow, TaskRow } from './ledger.js';

export function planNotice(ledger: Ledger, executorEnabled: boolean): string {
  const { project, tasks } = ledger;
  const id = shortId(project.id);
  const next = executorEnabled
    ? `Follow it with: tm projects show ${id}`
    : `This agent's executor is off, so no task is run for you. Keep the ledger with: tm tasks list ${id}`;
  return [
    `Planned "${project.title}" as project ${id}, with ${counted(tasks.length, 'task')}:`,
    drawTaskTree(tasks),
    project.approved ? next : howToApprove(project),
  ].join('\n');
}

export function changedPlanNotice({ project, tasks }: Ledger): string {
  return [
    `The plan of "${project.title}" has changed, which voids its approval:`,
    drawTaskTree(tasks),
    howToApprove(project),
  ].join('\n');
}

function howToApprove({ id, version }: ProjectRow): string {
  return `Nothing runs until you approve it: tm projects approve ${shortId(id)} --version ${version}`;
}

export function pulseNotice({ project, tasks }: Ledger): string {
  return `Progress on "${project.title}" (project ${shortId(project.id)}): ${describeProgress(progressOf(tasks))}.`;
}

export function commitNotice({ position, title }: TaskRow, work: RecordedWork): string {
  return `Task ${position} ("${title}") is committed as ${shortCommit(work.commit)} on ${work.branch}. So far: ${describeTotal(work)}.`;
}

export function receiptNotice({ project, tasks }: Ledger): string {
  const [staleChecks, changes] = [project.proof?.stale, project.changes?.work];
  return writeReceipt({ ...project, spend: spendOf(project), tasks, staleChecks, changes });
}

export function spendOf({ spend, delegated }: ProjectRow): Project['spend'] {
  const own = { priced: spend.costMicros === null ? 0 : spend.reported, ...spend };
  const total = (field: keyof typeof own) => (own[field] ?? 0) + (delegated?.[field] ?? 0);
  const [calls, priced] = [total('calls'), total('priced')];
  return {
    calls,
    unreported: calls - total('reported'),
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    costUsd: priced === 0 ? null : toUsd(total('costMicros')),
    ...(priced > 0 && calls > priced && { unpriced: calls - priced }),
  };
}
