// A stand-in coding agent, which knows only its prompt: on stdin, or with --acp in a session.
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const fenced = (value) =>
  `Here you are {as asked}:\n\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`\nAnything else?`;

function answer(prompt) {
  if (prompt.startsWith('Plan the request')) {
    const [, check] = /On offer: (\w+)/.exec(prompt);
    const tasks = [
      { title: 'Paint', acceptance: 'It has a colour', check, priority: null },
      { title: 'Report', acceptance: 'It names the colour', dependsOn: [1] },
    ];
    return fenced({ plan: { title: 'The shed', tasks } });
  }
  const [, evidence] = /The answer: (.*)/.exec(prompt) ?? /Paint \(verified\): (.*)/.exec(prompt) ?? [];
  if (evidence) return fenced({ task: { status: 'done', evidence } });
  return fenced({ ask: [{ to: /"to": "(\d+)"/.exec(prompt)[1], text: 'Which colour?' }] });
}

if (process.argv[2] === '--acp') {
  const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, params } = JSON.parse(line);
    if (params.prompt) {
      const update = {
        sessionUpdate: 'agent_message_chunk',
        content: { type: 'text', text: answer(params.prompt[0].text) },
      };
      send({ method: 'session/update', params: { sessionId: 's', update } });
    }
    send({ id, result: { protocolVersion: 1, sessionId: 's', stopReason: 'end_turn' } });
  }
} else {
  console.log(answer(await text(process.stdin)));
}
