// Eight jobs that each give 1,000 events a second, each with a reader. It says when all run, and
// once it is told to stop, how many events a second were read.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { TerminalMessage, runWorker } from '@terminal-message/sdk';

const jobs = 8;
const { server, ...tokens } = JSON.parse(process.env.FLOOD);
const [asker, agent] = [tokens.asker, tokens.agent].map((token) => new TerminalMessage({ server, token }));
let [running, given, read, isOver, startedAt] = [0, 0, 0, false, undefined];

async function handler({ progress }) {
  if (++running === jobs) process.send('running');
  const since = performance.now();
  startedAt ??= since;
  for (let count = 0; !isOver; await sleep(5))
    for (; count < performance.now() - since; count++, given++)
      progress({ type: 'text', text: `token ${count} ` });
  return { reply: 'Done' };
}

const options = { name: 'flood', handler, policy: { concurrency: jobs }, handlerTimeoutMs: 120_000 };
const workers = Array.from({ length: jobs }, () => runWorker(agent, options));
const { number } = await agent.whoami();
const readers = workers.map(async () => {
  const { messageId } = await asker.send(number, 'Flood', { kind: 'question' });
  for await (const { type } of asker.progress(messageId)) if (type === 'text') read += 1;
});
await once(process, 'message');
isOver = true;
const seconds = (performance.now() - startedAt) / 1000;
await Promise.all(readers);
if (read !== given) throw new Error(`${given} events were given, and ${read} read.`);
process.send(read / seconds);
for (const client of [asker, agent]) client.disconnect();
await Promise.all(workers);
process.disconnect();
