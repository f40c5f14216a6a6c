// A stand-in ACP agent. Its prompt is JSON: the steps to take, and how the turn ends.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const update = (update) => send({ method: 'session/update', params: { sessionId: 's', update } });
const say = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
const incoming = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const receive = async () => JSON.parse((await incoming.next()).value ?? process.exit());

const actions = {
  say,
  update,
  exit: (code) => process.exit(code),
  log: (file) => appendFileSync(file, `${process.pid}\n`),
  recordNext: async (file) => appendFileSync(file, `${(await receive()).method}\n`),
  async askPermission({ kind, offer = ['allow_always', 'allow_once', 'reject_once'] }) {
    const options = offer.map((name) => ({ kind: name, name, optionId: name }));
    const params = { sessionId: 's', toolCall: { toolCallId: 'call', kind }, options };
    send({ id: 'permission', method: 'session/request_permission', params });
    const { outcome } = (await receive()).result;
    say(`${outcome.optionId ?? outcome.outcome} `);
  },
};

console.log('A banner that is no JSON');
send({ id: (await receive()).id, result: { protocolVersion: Number(process.argv[2] ?? 1) } });
send({ id: (await receive()).id, result: { sessionId: 's' } });
const { id, params } = await receive();
const { steps = [], end = { result: { stopReason: 'end_turn' } } } = JSON.parse(params.prompt[0].text);
for (const [action, argument] of steps) await actions[action](argument);
send({ id, ...end });
await receive();
