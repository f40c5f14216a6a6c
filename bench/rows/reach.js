// From an event to a subscriber of a local ntfy, a notifier's idle cost, and a webhook's answer.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { obtainProgram } from '../../scripts/setup/programs.js';
import { ask } from '../../test/support/by-hand.js';
import { Cli } from '../../test/support/cli.js';
import { startNtfy } from '../../test/support/notifications.js';
import { invited, ownedAgent } from '../../test/support/owners.js';
import { spread, timed, unlimited, withServer } from '../measure.js';
import { cpuMs } from '../process-usage.js';

const [events, deliveries] = [21, 25];
/** Slower than the pace at which a notifier begins to gather. */
const betweenEventsMs = 1100;
/** Longer than one long poll. */
const idleMs = 60_000;

async function timeEvents(ntfy, asker, { bot, queue }) {
  const leaving = new AbortController();
  const { body } = await fetch(`${ntfy.url}/phone/json`, { signal: leaving.signal });
  const subscriber = createInterface(Readable.fromWeb(body)).on('error', () => {});
  const lines = subscriber[Symbol.asyncIterator]();
  async function arrival() {
    while (JSON.parse((await lines.next()).value).event !== 'message');
  }
  const samples = [];
  while (samples.length < events) {
    await ask(asker, bot);
    const job = await queue.claim();
    await sleep(betweenEventsMs);
    samples.push(await timed(() => Promise.all([queue.fail(job), arrival()])));
  }
  leaving.abort();
  return spread(samples);
}

async function timeDeliveries(me, status, secret) {
  const hook = await me.hooks.add('coder', { name: `answers ${status}` });
  const body = JSON.stringify({ log: 'x'.repeat(20_000) });
  const headers = { authorization: `Bearer ${secret ?? hook.secret}`, 'content-type': 'application/json' };
  async function deliver() {
    const response = await fetch(hook.url, { method: 'POST', body, headers });
    if (response.status !== status) throw new Error(await response.text());
    await response.text();
  }
  const samples = [];
  while (samples.length < deliveries) samples.push(await timed(deliver));
  return spread(samples);
}

export async function measure() {
  const [ntfy, cli] = [await startNtfy(obtainProgram('ntfy')), new Cli()];
  try {
    return await withServer(async (server) => {
      const me = await server.identity('Me', 'human');
      const agent = await ownedAgent(server, me, { ...unlimited, maxAttempts: 1 });
      const { child } = await cli.ready([
        ...cli.profile('me', me),
        'notify',
        'run',
        '--ntfy',
        `${ntfy.url}/phone`,
      ]);
      const event = await timeEvents(ntfy, await invited(server, me, ['coder']), agent);
      const before = cpuMs(child.pid);
      await sleep(idleMs);
      const idle = (100 * (cpuMs(child.pid) - before)) / idleMs;
      return [
        {
          name: "From a job's last failure until a subscriber of ntfy has it",
          ...event,
          unit: 'ms',
          atMost: 250,
        },
        { name: 'An idle `tm notify run`', value: idle, unit: '% of a core', atMost: 0.5 },
        {
          name: 'A delivery of 20 KB to a webhook, until its 202',
          ...(await timeDeliveries(me, 202)),
          unit: 'ms',
        },
        {
          name: 'The same with a wrong secret, until its 401',
          ...(await timeDeliveries(me, 401, 'wrong')),
          unit: 'ms',
        },
      ];
    });
  } finally {
    await Promise.all([cli.close(), ntfy.stop()]);
  }
}
