// What it costs to have it there and doing nothing.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { builtins } from '@terminal-message/sdk';
import pLimit from 'p-limit';
import { interleaved, ratios, spread, timed, withServer } from '../measure.js';
import { cpuMs, peakMegabytes, pidOf, postgresPid, services } from '../process-usage.js';

const idleRuntimes = 1000;
const idleMs = 60_000;
const idleRounds = 3;

async function commandLine(server) {
  const { me, bot } = await server.pair();
  const profile = server.cli.profile('me', me);
  const { node, send } = await interleaved(21, {
    node: () =>
      timed(() => promisify(execFile)(process.execPath, ['-e', '0'], { env: server.cli.environment() })),
    send: () => timed(() => server.cli.json([...profile, 'send', bot.number, 'Hello'])),
  });
  return [
    { name: '`tm send`, whole process', ...spread(send), unit: 'ms' },
    { name: '`tm send` against `node -e 0`', ...ratios(send, node), atMost: 4 },
  ];
}

async function idle(server) {
  const connect = async (index) =>
    server.worker(await server.identity(`Agent ${index}`), { handler: builtins.echo });
  await pLimit(8).map(Array(idleRuntimes - 1).keys(), connect);
  const profile = server.cli.profile('agent', await server.identity('Agent'));
  const worker = await server.cli.ready([...profile, 'worker', 'run', 'idle', '--builtin', 'echo']);
  await sleep(5000);

  const pids = [await postgresPid(server), ...services.map((name) => pidOf(server, name))];
  const used = () => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);
  const percents = [];
  while (percents.length < idleRounds) {
    const before = used();
    await sleep(idleMs);
    percents.push((100 * (used() - before)) / idleMs);
  }
  const [{ workers }] = await server.sql(
    `SELECT count(*)::int AS workers FROM workers WHERE expires_at = 'infinity'`,
  );
  if (workers !== idleRuntimes) throw new Error(`Only ${workers} workers stayed connected.`);
  return [
    {
      name: '1,000 idle runtimes, each with a socket: services and database',
      ...spread(percents),
      unit: '% of a core',
      atMost: 5,
    },
    {
      name: 'Peak memory with those sockets: api',
      value: peakMegabytes(pidOf(server, 'api')),
      unit: 'MB',
      atMost: 150,
    },
    {
      name: 'Peak memory: an idle `tm worker run`',
      value: peakMegabytes(worker.child.pid),
      unit: 'MB',
      atMost: 100,
    },
  ];
}

export async function measure() {
  return [
    ...(await withServer(commandLine)),
    ...(await withServer(idle, { registrationsPerMinute: 10 * idleRuntimes })),
  ];
}
