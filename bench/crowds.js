// What one caller's crowd of requests, or of agents, does to somebody else's question.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { builtins } from '@terminal-message/sdk';
import { makePanel } from '../test/support/panel.js';
import { until } from '../test/support/waiting.js';
import { percentile, timed, withServer } from './measure.js';

/** Returns the function that asks one question after another until the work is done, and gives their times. */
async function bystander(server) {
  const { me, bot } = await server.pair();
  await server.worker(bot, { handler: builtins.echo, policy: { maxCallsPerHour: 1e6 } });
  async function ask() {
    const { state } = await me.ask(bot.number, 'Hello');
    if (state !== 'answered') throw new Error(`A question ended as ${state}.`);
  }
  for (let warm = 0; warm < 30; warm++) await ask();
  return async (work) => {
    let over = false;
    const done = work.finally(() => (over = true));
    const times = [];
    while (!over) times.push(await timed(ask));
    await done;
    return times;
  };
}

const waitRows = (meanwhile, times) => [
  { name: `Question to answer ${meanwhile}, p50`, value: percentile(times, 0.5), unit: 'ms' },
  { name: 'The longest of those', value: Math.max(...times), unit: 'ms', atMost: 1000 },
];

/** They come from a process of their own, so that sending them does not hold up the bystander's client. */
const poller = `
  import { TerminalMessage } from '@terminal-message/sdk';
  const [server, token, messageId, count] = process.argv.slice(1);
  const client = new TerminalMessage({ server, token });
  const poll = (_, n) => (n % 2 ? client.inbox({ waitMs: 15_000 }) : client.wait(messageId, { timeoutMs: 15_000 }));
  await Promise.all(Array.from({ length: count }, poll));
  client.disconnect();`;

async function polls(server) {
  const during = await bystander(server);
  const { me, bot } = await server.pair();
  const { messageId } = await me.send(bot.number, 'Never answered', { kind: 'question' });
  const polling = promisify(execFile)(process.execPath, [
    '--input-type=module',
    '-e',
    poller,
    server.url,
    me.token,
    messageId,
    3000,
  ]);
  return waitRows('while one token waits in 3,000 polls', await during(polling));
}

async function mentions(server) {
  const during = await bystander(server);
  const { agents, room, askAll } = await makePanel(server, 99);
  for (const agent of agents) await server.worker(agent, { handler: builtins.echo });
  const replies = async () =>
    (await server.sql('SELECT FROM messages WHERE room_id = $1 AND reply_to IS NOT NULL', [room])).length;
  async function askTen() {
    await Promise.all(Array.from({ length: 10 }, () => askAll()));
    await until(async () => (await sleep(200), (await replies()) === 990), 60_000);
  }
  const all = timed(askTen);
  return [
    ...waitRows('while ten questions each mention 99 agents', await during(all)),
    { name: 'Until all their 990 replies are stored', value: (await all) / 1000, unit: 's' },
  ];
}

export async function crowds() {
  return [...(await withServer(polls)), ...(await withServer(mentions))];
}
