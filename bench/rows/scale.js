// Whether it slows down as the history, a backlog or another caller's load grows.
import { builtins } from '@terminal-message/sdk';
import { pairWithRuntime, runtimeName, storeQuestions, untilScanned } from '../../test/support/backlog.js';
import { crowds } from '../crowds.js';
import { idleGrowth, operationGrowth } from '../growth.js';
import { writeHistory } from '../history.js';
import { interleaved, percentile, ratios, spread, timed, withServer } from '../measure.js';
import { peakMegabytes, pidOf } from '../process-usage.js';

const [rounds, callsPerRound] = [6, 50];

/** Returns the function that makes each call once, and gives its milliseconds. */
async function callsWithHistory(server, messages) {
  const pair = await pairWithRuntime(server);
  const { me, bot, room, runtimeId } = pair;
  await untilScanned(server);
  await writeHistory(server, pair, messages);
  return async () => {
    const [old] = await server.sql('SELECT id FROM messages WHERE room_id = $1 AND seq = $2', [
      room,
      1 + Math.floor(Math.random() * messages),
    ]);
    const times = {};
    let job, thread, inbox;
    times.Send = await timed(() => me.send(room, 'Hello', { kind: 'question' }));
    await untilScanned(server);
    times.Claim = await timed(
      async () => ({ job } = await bot.connection.call('jobs.claim', { runtimeId, waitMs: 10_000 })),
    );
    await bot.connection.call('jobs.finish', {
      runtimeId,
      lease: job.lease,
      outcome: { type: 'result', result: { reply: 'Hello' } },
    });
    times['Thread page'] = await timed(async () => (thread = await me.getThread(room, old.id)));
    times.Inbox = await timed(async () => (inbox = await me.inbox({ limit: 20 })));
    if (thread.messages.length !== 2 || inbox.messages.length !== 20)
      throw new Error('A page is incomplete.');
    return times;
  };
}

async function history(small, large) {
  const runs = {
    small: await callsWithHistory(small, 100_000),
    large: await callsWithHistory(large, 1_000_000),
  };
  const results = [];
  while (results.length < rounds) results.push(await interleaved(callsPerRound, runs));
  const medians = (size, call) =>
    results.slice(1).map((round) =>
      percentile(
        round[size].map((times) => times[call]),
        0.5,
      ),
    );
  return ['Send', 'Claim', 'Thread page', 'Inbox'].flatMap((call) => [
    { name: `${call} with 1,000,000 messages stored`, ...spread(medians('large', call)), unit: 'ms' },
    {
      name: `${call}, against 100,000 stored`,
      ...ratios(medians('large', call), medians('small', call)),
      atMost: 1.25,
    },
  ]);
}

/** A new scanner meets the whole backlog at once. `meanwhile` runs until it is through. */
async function scan(server, count, meanwhile = () => {}) {
  const pair = await pairWithRuntime(server);
  await server.stop('scanner');
  await storeQuestions(server, pair, count);
  await server.start('scanner');
  const scanned = timed(() => untilScanned(server));
  const [ms] = await Promise.all([scanned, meanwhile(pair, scanned)]);
  const [{ jobs }] = await server.sql('SELECT count(*)::int AS jobs FROM jobs WHERE runtime_id = $1', [
    pair.runtimeId,
  ]);
  if (jobs !== count) throw new Error(`${count} questions became ${jobs} jobs.`);
  return { ms, megabytes: peakMegabytes(pidOf(server, 'scanner')) };
}

async function scanning() {
  const { small, large } = await interleaved(3, {
    small: () => withServer((server) => scan(server, 10_000)),
    large: () => withServer((server) => scan(server, 100_000)),
  });
  const of = (results, figure) => results.map((result) => result[figure]);
  return [
    { name: 'Scanning a backlog of 100,000', ...spread(large.map(({ ms }) => 1e8 / ms)), unit: 'messages/s' },
    { name: 'Its time, against 10,000', ...ratios(of(large, 'ms'), of(small, 'ms')), atMost: 12 },
    { name: "The scanner's peak memory", ...spread(of(large, 'megabytes')), unit: 'MB', atMost: 150 },
    { name: 'That memory, against 10,000', ...ratios(of(large, 'megabytes'), of(small, 'megabytes')) },
  ];
}

async function besideBacklog(server) {
  const { me, bot } = await pairWithRuntime(server);
  const options = { name: runtimeName, handler: builtins.echo };
  await server.worker(bot, options);
  const waits = [];
  await scan(server, 100_000, async (busy, scanned) => {
    await Promise.all(Array.from({ length: 8 }, () => server.worker(busy.bot, options)));
    let through = false;
    void scanned.then(() => (through = true));
    while (!through) {
      const start = performance.now();
      const { state } = await me.ask(bot.number, 'Hello');
      waits.push(performance.now() - start);
      if (state !== 'answered') throw new Error(`A question ended as ${state}.`);
    }
  });
  const name = "Question to answer while another runtime's 100,000 are scanned and drained";
  return [
    { name: `${name}, p50`, value: percentile(waits, 0.5), unit: 'ms' },
    { name: 'The longest of those', value: Math.max(...waits), unit: 'ms', atMost: 1000 },
  ];
}

export async function measure() {
  return [
    ...(await withServer((small) => withServer((large) => history(small, large)))),
    ...(await scanning()),
    ...(await withServer(besideBacklog)),
    ...(await crowds()),
    ...(await operationGrowth()),
    ...(await idleGrowth()),
  ];
}
