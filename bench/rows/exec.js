import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { percentile, spread, timed, withServer } from '../measure.js';
import { peakMegabytes } from '../process-usage.js';

const [rounds, callsPerRound] = [5, 200];
const floodBytes = 1e9;

// A fork costs more the larger its process is, so the bare spawns are timed in a Node that has loaded nothing.
const bareSpawns = `
  const times = [];
  for (let call = 0; call < ${callsPerRound}; call++) {
    const start = performance.now();
    await events.once(child_process.spawn('bash', ['--norc', '-c', 'true']), 'close');
    times.push(performance.now() - start);
  }
  console.log(JSON.stringify(times));`;

async function addedMs(tools) {
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', `(async () => {${bareSpawns}})()`]);
  const bare = percentile(JSON.parse(stdout), 0.5);
  const hosted = [];
  for (let call = 0; call < callsPerRound; call++)
    hosted.push(await timed(() => tools.exec({ command: 'true' })));
  return { bare, added: percentile(hosted, 0.5) - bare };
}

/** In a new host, whose peak resident memory Linux then reports. */
async function flood(tools) {
  await tools.shutdown();
  const hostPid = Number((await tools.exec({ command: 'echo $PPID' })).output);
  const command = `yes 'a line of a build log, of about the usual length for one' | head -c ${floodBytes}`;
  let result;
  const ms = await timed(async () => (result = await tools.exec({ command, yieldMs: 600_000 })));
  const unaccounted = Math.abs(floodBytes - result.dropped - result.output.length);
  return { peakMb: peakMegabytes(hostPid), seconds: ms / 1000, unaccounted };
}

export function measure() {
  return withServer(async (server) => {
    const { tools } = await server.identity('Builder');
    try {
      await addedMs(tools);
      const [calls, floods] = [[], []];
      for (let round = 0; round < rounds; round++) calls.push(await addedMs(tools));
      for (let round = 0; round < 3; round++) floods.push(await flood(tools));
      const of = (samples, field) => spread(samples.map((sample) => sample[field]));
      return [
        { name: 'A bare spawn of the shell for `true`', ...of(calls, 'bare'), unit: 'ms' },
        { name: 'What `exec` through the SDK adds to it', ...of(calls, 'added'), unit: 'ms', atMost: 5 },
        {
          name: "The host's peak memory under 1 GB of output",
          ...of(floods, 'peakMb'),
          unit: 'MB',
          atMost: 150,
        },
        { name: 'Time to take that output in', ...of(floods, 'seconds'), unit: 's' },
        {
          name: 'Characters of it neither kept nor counted as dropped',
          ...of(floods, 'unaccounted'),
          atMost: 0,
        },
      ];
    } finally {
      await tools.shutdown();
    }
  });
}
