// Kills its whole worker on the first attempt of each step, and reports each task as done on the next.
const task = (title, more) => ({ title, acceptance: 'It works', ...more });
const plan = { title: 'The work', tasks: [task('Passes'), task('Fails', { check: 'tests' })] };

export function handle({ planning, attempt }) {
  if (attempt === 1) process.kill(process.pid, 'SIGKILL');
  return planning ? { plan } : { task: { status: 'done', evidence: 'I did it' } };
}
