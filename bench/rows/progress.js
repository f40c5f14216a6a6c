// How soon a handler's event is on the asker's screen, and what a flood of them costs everybody else.
import { spawn as spawnProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from '@lydell/node-pty';
import { tmScript } from '../../test/support/cli.js';
import { inProject } from '../../test/support/handlers.js';
import { interleaved, percentile, ratios, spread, unlimited, withServer } from '../measure.js';
import { peakMegabytes, pidOf } from '../process-usage.js';
import { terminalMessageOn } from '../systems/terminal-message.js';
import { askerOf, warmUp } from '../workloads.js';

const [events, rounds, roundMs] = [100, 3, 5000];

/** `tm ask` on a terminal. Each event is timed until its own mark has been drawn. */
async function toScreen(server, gapMs) {
  const { me, bot } = await server.pair();
  const [givenAt, took] = [[], []];
  const watching = Promise.withResolvers();
  async function handler({ progress }) {
    progress('ready');
    await watching.promise;
    while (givenAt.length < events) {
      progress({ type: 'text', text: `mark${givenAt.push(performance.now())}x ` });
      await sleep(gapMs);
    }
    await sleep(500);
    return { reply: 'Done' };
  }
  await server.worker(bot, { handler, policy: unlimited, handlerTimeoutMs: 120_000 });
  const args = [tmScript, ...server.cli.profile('me', me), 'ask', bot.number, 'Go'];
  const terminal = spawn(process.execPath, args, {
    cols: 80,
    rows: 24,
    env: server.cli.environment({ TERM: 'xterm' }),
  });
  terminal.onData((text) => {
    if (text.includes('ready')) watching.resolve();
    for (const [, number] of text.matchAll(/mark(\d+)x/g))
      took[number - 1] ??= performance.now() - givenAt[number - 1];
  });
  await new Promise((resolve) => terminal.onExit(resolve));
  if (took.filter(Boolean).length !== events) throw new Error('Some events never reached the screen.');
  const name = `From a handler's event to the asker's terminal, one every ${gapMs} ms`;
  return { name, ...spread(took), unit: 'ms', atMost: 100 };
}

async function besideFlood(server) {
  const system = await terminalMessageOn(server, { runtimes: 1 });
  await warmUp(system, 300);
  const { ask, stop } = await askerOf(system);
  const { me, bot } = await server.pair();
  const env = {
    ...process.env,
    FLOOD: JSON.stringify({ server: server.url, asker: me.token, agent: bot.token }),
  };
  const rates = [];

  async function medianAnswer() {
    const [times, until] = [[], performance.now() + roundMs];
    while (performance.now() < until) times.push(await ask());
    return percentile(times, 0.5);
  }

  async function flooded() {
    const flood = spawnProcess(process.execPath, [inProject('bench/progress-flood.js')], {
      env,
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    await once(flood, 'message');
    const median = await medianAnswer();
    flood.send('stop');
    rates.push((await once(flood, 'message'))[0]);
    await once(flood, 'exit');
    return median;
  }

  const { quiet, loud } = await interleaved(rounds, { quiet: medianAnswer, loud: flooded });
  await stop();
  return [
    {
      name: 'Eight jobs that each give 1,000 events a second: events that their readers get',
      ...spread(rates),
      unit: 'a second',
    },
    { name: "Another runtime's question to answer meanwhile", ...spread(loud), unit: 'ms' },
    { name: 'That, against with no progress', ...ratios(loud, quiet), atMost: 1.5 },
    { name: "The API's peak memory", value: peakMegabytes(pidOf(server, 'api')), unit: 'MB', atMost: 150 },
  ];
}

export async function measure() {
  return [
    ...(await withServer(async (server) => [await toScreen(server, 200), await toScreen(server, 20)])),
    ...(await withServer(besideFlood)),
  ];
}
