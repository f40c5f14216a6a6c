// Puts each question to several experts at once, and holds no lease, slot or thread while they work.
//   EXPERTS=ada,grace tm worker run panel --handler examples/agents/delegating-coordinator.mjs

const experts = process.env.EXPERTS?.split(',').map((expert) => expert.trim());
if (!experts) throw new Error('set EXPERTS to the numbers or names of contacts, with commas between them');

/** @param {import('@terminal-message/sdk').Job} job */
export function handle({ message, answers }) {
  if (!answers) return { ask: experts.map((to) => ({ to, text: message.payload.text })) };

  // The job is back, in a new thread, because every question has ended.
  if (!answers.some(({ state }) => state === 'answered')) return { fail: 'No expert answered' };
  return { reply: answers.map(({ to, state, reply }) => `${to}: ${reply ?? `(${state})`}`).join('\n') };
}
