// What a large file costs in memory, and what slow downloads cost everybody else.
import { randomBytes } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtins } from '@terminal-message/sdk';
import { interleaved, percentile, ratios, spread, timed, unlimited, withServer } from '../measure.js';
import { megabytesIn, peakMegabytes, pidOf } from '../process-usage.js';

const megabytes = 100;
const slowDownloads = 8;
const questionsInRound = 40;

/** Runs `tm`, which writes its own peak memory as it exits. */
async function measured({ cli }, args) {
  const report = join(cli.home, 'peak');
  const hook = cli.file(
    'peak.cjs',
    `process.on('exit', () => require('node:fs').writeFileSync(${JSON.stringify(report)}, require('node:fs').readFileSync('/proc/self/status')));`,
  );
  let value;
  const ms = await timed(
    async () => (value = await cli.json(args, { env: { NODE_OPTIONS: `--require=${hook}` } })),
  );
  return {
    value,
    seconds: ms / 1000,
    peak: megabytesIn(report, 'VmHWM'),
  };
}

/** Each is read at that rate, until the function that this returns is called. */
async function openSlowDownloads(client, file, kilobytesPerSecond) {
  const streams = Array.from({ length: slowDownloads }, () => client.files.stream(file));
  await Promise.all(streams.map((stream) => stream.next()));
  let isOver = false;
  const reading = streams.map(async (stream) => {
    for await (const chunk of stream) {
      if (isOver) return;
      await sleep(chunk.length / kilobytesPerSecond);
    }
    throw new Error('A download ended before the questions did.');
  });
  // The sockets' buffers fill at full speed first.
  await sleep(4000);
  return () => ((isOver = true), Promise.all(reading));
}

export function measure() {
  return withServer(async (server) => {
    const { me, bot } = await server.pair();
    const profile = server.cli.profile('me', me);
    const path = server.cli.file('large.bin', '');
    for (let written = 0; written < megabytes; written++) appendFileSync(path, randomBytes(1_000_000));
    const up = await measured(server, [...profile, 'send', 'Bot', '--info', '--attach', path]);
    const [file] = up.value.payload.files;
    const down = await measured(server, [...profile, 'files', 'get', file.id, '--force']);
    const apiPeak = peakMegabytes(pidOf(server, 'api'));

    await server.worker(bot, { handler: builtins.echo, policy: unlimited });
    async function question() {
      const times = [];
      while (times.length < questionsInRound) times.push(await timed(() => me.ask('Bot', 'Hello')));
      return percentile(times, 0.5);
    }
    // Until the JavaScript compiler is warm.
    for (let round = 0; round < 5; round++) await question();
    const beside = (kilobytesPerSecond) => async () => {
      const close = await openSlowDownloads(me, file, kilobytesPerSecond);
      return question().finally(close);
    };
    const { alone, slow, brisk } = await interleaved(7, {
      slow: beside(100),
      alone: question,
      brisk: beside(1000),
    });
    const memory = (name, value) => ({
      name: `Peak memory for that: ${name}`,
      value,
      unit: 'MB',
      atMost: 150,
    });
    return [
      { name: 'A file of 100 MB, up', value: up.seconds, unit: 's' },
      { name: 'The same, down', value: down.seconds, unit: 's' },
      memory('api', apiPeak),
      memory('`tm send`', up.peak),
      memory('`tm files get`', down.peak),
      { name: 'A question, with no download open', ...spread(alone), unit: 'ms' },
      { name: 'With 8 open at 100 kB/s, against that', ...ratios(slow, alone), atMost: 1.1 },
      { name: 'With 8 open at 1 MB/s, against that', ...ratios(brisk, alone) },
      { name: 'Peak memory by then: api', value: peakMegabytes(pidOf(server, 'api')), unit: 'MB' },
    ];
  });
}
