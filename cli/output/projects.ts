import {
  describeProgress,
  describeSpend,
  mendOfRegression,
  stopMeanings,
} from '../../shared/plans/receipt.js';
import { quote } from '../../shared/text/text.js';
import { proofOf, shortId } from '../../shared/plans/standing.js';
import { drawTaskTree } from '../../shared/plans/tree.js';
import type { Project, ProjectSummary, ProjectTurn, Task } from '../../shared/contract/schemas/projects.js';
import { describeRefusals } from '../../shared/words/refusals.js';
import { indented, lines, localTime, named, table } from './format.js';

function stateOf({ state, stopReason }: ProjectSummary): string {
  return state === 'stopped' ? `${stopReason}` : state.replace('_', ' ');
}

export function describeProjects(projects: ProjectSummary[], tm: string): string {
  if (projects.length === 0)
    return `No projects. Ask for one with: ${tm} projects open AGENT 'What to build'`;
  return table([
    ['ID', 'STATE', 'DONE', 'REQUESTER', 'AGENT', 'CHANGED', 'TITLE'],
    ...projects.map((project) => [
      shortId(project.id),
      stateOf(project),
      `${project.progress.done}/${project.progress.total}`,
      project.requester.name,
      project.agent.name,
      localTime(project.updatedAt),
      project.title,
    ]),
  ]);
}

export function describeProject(project: Project): string {
  const { id, title, state, stopReason, planFailure, requester, agent, version, tasks } = project;
  const why = state === 'stopped' && stopReason ? stopMeanings[stopReason] : planFailure;
  return lines(
    `${title} (project ${shortId(id)})`,
    `${named(agent)} for ${named(requester)}`,
    `State: ${stateOf(project)}${why ? ` (${why})` : ''}`,
    tasks.length > 0 &&
      lines(
        `Plan version ${version}: ${describeProgress(project.progress)}`,
        drawTaskTree(tasks),
        `Turns: ${project.turns}. Spend: ${describeSpend(project.spend)}.`,
      ),
    project.refused.length > 0 && describeRefusals(project.refused),
  );
}

/** The command that its reader most likely wants next. */
export function nextStep({ id, state, stopReason, version }: ProjectSummary, tm: string): string {
  const projects = (action: string) => `${tm} projects ${action} ${shortId(id)}`;
  if (state === 'awaiting_approval')
    return `Nothing runs until its requester approves it: ${projects('approve')} --version ${version}`;
  if (stopReason === null) return `To wait for its end: ${projects('wait')}`;
  if (stopReason === 'cap' || stopReason === 'budget') return `To go on: ${projects('resume')}`;
  if (stopReason === 'regressed') return mendOfRegression(id, tm);
  return state === 'stopped' ? `What was proved: ${projects('receipt')}` : '';
}

export function describeTask(task: Task): string {
  const { position, title, status, dependsOn, check, evidence, lastFailure, lastCheck } = task;
  const proof = status === 'done' ? `, ${proofOf(task)}` : '';
  return lines(
    `${position}. ${title} (${status.replace('_', ' ')}${proof})`,
    indented(
      lines(
        `Acceptance: ${quote(task.acceptance)}`,
        task.priority !== 'medium' && `Priority: ${task.priority}`,
        dependsOn.length > 0 && `Depends on: ${dependsOn.join(', ')}`,
        check && `Check: ${check}`,
        evidence &&
          `${status === 'done' ? 'Evidence' : 'Claim, until its check has run'}: ${quote(evidence)}`,
        status !== 'done' && lastFailure && `Last failure: ${quote(lastFailure)}`,
        !task.verified && lastCheck?.tail && indented(lastCheck.tail, '| '),
      ),
      '   ',
    ),
  );
}

export function describeTurns(turns: ProjectTurn[]): string {
  if (turns.length === 0) return 'No turn has ended yet.';
  return table([
    ['TURN', 'ENDED', 'TASK', 'OUTCOME', 'DETAIL'],
    ...turns.map(({ number, endedAt, position, outcome, failure, check }) => [
      number,
      localTime(endedAt, { seconds: true }),
      position,
      outcome.replace('_', ' '),
      failure ?? (check && `The check "${check.name}" passed in ${check.durationMs} ms.`),
    ]),
  ]);
}
