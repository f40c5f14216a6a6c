// The same project as coding-agent.js runs, as a `--handler` module and, with --process, as a program.
import { json } from 'node:stream/consumers';

export function handle({ planning, project, answers, dependencies }) {
  if (planning) {
    const tasks = [
      { title: 'Paint', acceptance: 'It has a colour', check: planning.checks[0] },
      { title: 'Report', acceptance: 'It names the colour', dependsOn: [1] },
    ];
    return { plan: { title: 'The shed', tasks } };
  }
  const evidence = answers?.[0].reply ?? dependencies[0]?.evidence;
  return evidence
    ? { task: { status: 'done', evidence } }
    : { ask: [{ to: project.requester, text: 'Which colour?' }] };
}

if (process.argv[2] === '--process') {
  const request = await json(process.stdin);
  console.log(JSON.stringify({ schemaVersion: 1, jobKey: request.jobKey, result: handle(request) }));
}
