// A model that follows a test's script, behind the three providers' HTTP APIs.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { zstdDecompressSync } from 'node:zlib';
import { EventLog } from '../../support/waiting.js';
import { anthropic } from './anthropic.js';
import { gemini } from './gemini.js';
import { openai } from './openai.js';

/** What every scripted call is said to have used. */
export const tokensOfCall = { fresh: 100, cached: 1000, output: 50 };

/**
 * Each call of the agent's main loop takes the script's next step: `{say}`, with or without one of `{read: PATH}`,
 * `{write: PATH}`, `{run: COMMAND}` and `{tool: [NAME, INPUT]}`; or `{structured}`, `{refuse}` or `{hang}`.
 * A refusal stays until there is a new script, as a provider's would. A step may be a function of the call.
 */
export async function startModel() {
  let steps = [];
  let served = 0;
  const calls = [];
  const events = new EventLog();

  async function serve(request, response) {
    const raw = await buffer(request);
    const api = [anthropic, openai, gemini].find(({ route }) => route.test(request.url));
    if (!api || request.method !== 'POST')
      return response.writeHead(request.headers.upgrade ? 426 : 404).end();
    const body = JSON.parse(request.headers['content-encoding'] === 'zstd' ? zstdDecompressSync(raw) : raw);
    const call = { ...api.read(body, request.url), headers: request.headers, body };
    const step = call.aside ? (steps[0]?.refuse ? steps[0] : { say: call.aside }) : await nextStep(call);
    if (step.hang) return;
    const tokens = call.aside ? { fresh: 0, cached: 0, output: 0 } : tokensOfCall;
    const reply = step.refuse ? api.refusals[step.refuse]() : api.reply(step, call, tokens, ++served);
    const type = reply.events ? 'text/event-stream' : 'application/json';
    response.writeHead(reply.status ?? 200, { 'content-type': type, ...reply.headers });
    response.end(reply.events?.map(serverSentEvent).join('') ?? JSON.stringify(reply.json));
  }

  function nextStep(call) {
    const step = steps[0]?.refuse ? steps[0] : (steps.shift() ?? { say: 'The script has ended.' });
    events.add({ event: step.hang ? 'hang' : 'call', number: calls.push(call) });
    return typeof step === 'function' ? step(call) : step;
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((error) => response.writeHead(400).end(error.stack)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** `{model, said, results, body, headers}`: `said` has each text of the user's, `results` each tool's output. */
    calls,
    events,
    script: (...next) => void (steps = next),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

const serverSentEvent = (data) =>
  `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`;
