// What a coding agent is asked on a project's turns. The forms shown are no valid JSON as they
// stand, so that a program which echoes its prompt is never taken to have answered.
import { limits } from '../../../shared/contract/limits.js';
import type { JobFacts } from '../../../shared/contract/schemas/jobs.js';
import { conversationSoFar } from './decisions.js';

/** Nothing on an ordinary turn. */
export function projectPrompt(job: JobFacts): string | undefined {
  const paragraphs = job.planning ? planningPrompt(job, job.planning.checks) : taskPrompt(job);
  return paragraphs?.filter(Boolean).join('\n\n');
}

function planningPrompt(job: JobFacts, checks: string[]): string[] {
  return [
    'Plan the request below as a project. Do none of the work now: each task will be given to you later, on its own, with no memory of this turn.',
    `The request:\n\n${job.message.payload.text}`,
    decisions(job),
    'End your answer with one JSON object of this form:',
    '{"plan": {"title": TEXT, "tasks": [{"title": TEXT, "acceptance": TEXT, "priority": TEXT, "dependsOn": [NUMBER], "check": TEXT}]}}',
    [
      `- Use as few tasks as the work allows, and at most ${limits.planTasks}. A title is one line of at most ${limits.titleChars} characters.`,
      '- "acceptance" says how anyone can tell that the task is done.',
      '- "priority" is critical, high, medium or low, and may be left out.',
      '- "dependsOn" holds the positions, counted from 1, of the tasks that must be done first, and may be left out.',
      checks.length > 0
        ? `- "check" names a command of the operator's that must pass before the task counts as done. Give one wherever it fits. On offer: ${checks.join(', ')}.`
        : '- Leave "check" out: no checks are on offer.',
    ].join('\n'),
  ];
}

function taskPrompt(job: JobFacts): (string | undefined)[] | undefined {
  const { project, task, dependencies = [] } = job;
  if (!project || !task) return undefined;
  const done = dependencies.map(
    ({ position, title, verified, evidence }) =>
      `- ${position}. ${title} (${verified ? 'verified' : 'self-reported'}): ${evidence}`,
  );
  return [
    `You are working on one task of the project "${project.title}" (id ${project.id}). Do this task and no other.`,
    `The request behind the project:\n\n${job.message.payload.text}`,
    `Task ${task.position}: ${task.title}\nIt is done when: ${task.acceptance}`,
    done.length > 0 ? `It builds on these finished tasks:\n${done.join('\n')}` : undefined,
    task.lastFailure && `The last turn on this task made no progress:\n${task.lastFailure}`,
    task.check &&
      `When you report it as done, the operator's check "${task.check}" is run, and it alone decides.`,
    decisions(job),
    [
      'End your answer with one JSON object, in one of these forms:',
      '- It is done, and TEXT says what you did and observed: {"task": {"status": "done", "evidence": TEXT}}',
      '- It is not done yet, and another turn could finish it: {"task": {"status": "open", "reason": TEXT}}',
      '- It cannot be done: {"task": {"status": "dropped", "reason": TEXT}}',
      `- It needs a person's decision. Do not guess; ask the requester, and you will be called again with the answer: {"ask": [{"to": "${project.requester}", "text": TEXT}]}`,
    ].join('\n'),
  ];
}

function decisions(job: JobFacts): string {
  const asked = conversationSoFar(job).map(
    ({ question, answer }) => `You asked: ${question}\nThe answer: ${answer}`,
  );
  return asked.join('\n\n');
}

/** An answer whose JSON could not be used, and why. */
export interface Correction {
  answer: string;
  fault: string;
}

/** `remembers` is whether the agent still has its answer before it. */
export function correctionPrompt({ answer, fault }: Correction, remembers: boolean): string {
  const recalled = remembers ? [] : [`You have already answered this, as follows.\n\n${answer}`];
  const request = 'Do no more work. Answer again with the whole JSON object, corrected.';
  return [...recalled, `The JSON in your answer could not be used: ${fault}`, request].join('\n\n');
}
