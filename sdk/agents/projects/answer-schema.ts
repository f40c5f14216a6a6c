// The form of a project turn's answer, for an agent with structured output. It has no limits, since each
// provider supports other keywords, and the answer is checked whole afterwards.
import type { JobFacts } from '../../../shared/contract/schemas/jobs.js';
import { priorities } from '../../../shared/contract/schemas/plans.js';

const text = { type: 'string' };
const oneOf = (values: readonly string[]) => ({ type: 'string', enum: values });
const listOf = (items: object) => ({ type: 'array', items });
const objectOf = (required: object, optional: object = {}) => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

/** Undefined for an ordinary job. */
export function answerSchema({ planning, task }: JobFacts): object | undefined {
  if (planning) {
    const check = planning.checks.length > 0 && { check: oneOf(planning.checks) };
    const planned = objectOf(
      { title: text, acceptance: text },
      { priority: oneOf(priorities), dependsOn: listOf({ type: 'integer' }), ...check },
    );
    return objectOf({ plan: objectOf({ title: text, tasks: listOf(planned) }) });
  }
  const result = objectOf({ status: oneOf(['done', 'open', 'dropped']) }, { evidence: text, reason: text });
  return task && objectOf({}, { task: result, ask: listOf(objectOf({ to: text, text })) });
}
