// What a paired Telegram bridge costs while nothing happens, and what it adds to a question.
import { setTimeout as sleep } from 'node:timers/promises';
import { builtins } from '@terminal-message/sdk';
import { Bridged } from '../../test/telegram/bridge.js';
import { spread, timed, withServer } from '../measure.js';
import { cpuMs, peakMegabytes } from '../process-usage.js';

const questions = 21;
const idleRounds = 3;
const idleMs = 25_000;

function answered({ phone, telegram }, text) {
  return new Promise((resolve) => {
    telegram.onStep = (when, { fields }) => when === 'after' && fields.text === text && resolve();
    phone.send(text);
  });
}

async function withBridge(server) {
  const bridged = await Bridged.open(server, server.cli);
  try {
    const { bot } = await bridged.agent();
    await server.worker(bot, { name: 'coder', handler: builtins.echo });
    await bridged.pair();
    const times = [];
    while (times.length < questions)
      times.push(await timed(() => answered(bridged, `Hello ${times.length}`)));
    await sleep(5000);

    const { pid } = bridged.running.child;
    const percents = [];
    while (percents.length < idleRounds) {
      const before = cpuMs(pid);
      await sleep(idleMs);
      percents.push((100 * (cpuMs(pid) - before)) / idleMs);
    }
    await answered(bridged, 'Still there?');
    return [
      { name: 'An idle Telegram bridge', ...spread(percents), unit: '% of a core', atMost: 0.5 },
      { name: 'Its peak memory', value: peakMegabytes(pid), unit: 'MB' },
      { name: 'From an update to its answer in the chat, with `echo`', ...spread(times), unit: 'ms' },
    ];
  } finally {
    await bridged.running?.stop();
    await bridged.telegram.close();
  }
}

export const measure = () => withServer(withBridge);
