// Whether a cost grows with the data, in buffers: the pages that PostgreSQL touches, which no noise changes.
import { setTimeout as sleep } from 'node:timers/promises';
import { builtins } from '@terminal-message/sdk';
import pLimit from 'p-limit';
import { buffersOf, settle } from '../test/speed/growth/buffers.js';
import { countBuffers, operations } from '../test/speed/growth/operations.js';
import { withServer } from './measure.js';
import { cpuMs, pidOf } from './process-usage.js';

const size = 200;
const idleMs = 60_000;

/** In its first half minute an API writes its workers anew, in case it was only silent. */
const startMs = 30_000;

const growth = (name, small, large) => ({
  name: `${name}: ${Math.round(small).toLocaleString('en')} buffers, then ${Math.round(large).toLocaleString('en')}`,
  value: large / small,
  unit: '×',
  atMost: 2,
});

export async function operationGrowth() {
  const rows = [];
  for (const group of Object.keys(operations)) {
    const [small, large] = [await countBuffers(group, size), await countBuffers(group, 10 * size)];
    for (const name of Object.keys(small))
      rows.push(growth(`${name}, with ten times the ${group.toLowerCase()}`, small[name], large[name]));
  }
  return rows;
}

/** Resolves to what a minute costs in which nothing happens. */
function idleMinute(fill) {
  return withServer(
    async (server) => {
      await Promise.all([fill(server), sleep(startMs)]);
      await settle(server);
      // One sweep of the sockets' tokens.
      await sleep(6000);
      const dispatcher = pidOf(server, 'dispatcher');
      const before = cpuMs(dispatcher);
      const buffers = await buffersOf(server, () => sleep(idleMs));
      return { buffers, dispatcherMs: cpuMs(dispatcher) - before };
    },
    { registrationsPerMinute: 10_000 },
  );
}

const runtimes = (count) => (server) =>
  pLimit(8).map(Array(count).keys(), async (index) =>
    server.worker(await server.identity(`Agent ${index}`), { handler: builtins.echo }),
  );

const rareSchedules = (count) => async (server) => {
  const { me, bot } = await server.pair();
  for (let minute = 0; minute < count; minute++) {
    const cron = minute % 2 ? `${minute % 60} 3 29 2 *` : `${minute % 60} 3 1 1 *`;
    await me.schedules.add(bot.number, 'Rare', { cron, timeZone: 'America/New_York' });
  }
};

export async function idleGrowth() {
  const [few, many] = await Promise.all([idleMinute(runtimes(100)), idleMinute(runtimes(1000))]);
  const [none, rare] = await Promise.all([idleMinute(rareSchedules(0)), idleMinute(rareSchedules(100))]);
  return [
    growth('An idle minute with 100 connected runtimes, and with 1,000', few.buffers, many.buffers),
    growth('An idle minute with no schedule, and with 100 yearly or rarer', none.buffers, rare.buffers),
    {
      name: "The dispatcher's processor time with those schedules, against none",
      value: rare.dispatcherMs / none.dispatcherMs,
      unit: '×',
      atMost: 1.25,
    },
  ];
}
