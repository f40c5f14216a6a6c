import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { builtins, createProcessHandler, createThreadHandler } from '@terminal-message/sdk';
import { inProject, pythonPath } from '../../test/support/handlers.js';
import { spread, percentile, timed, unlimited, withServer } from '../measure.js';

const [runs, jobsPerRun] = [5, 20];

/** Each kind takes its turn in every round, so that a slow moment of the machine falls on all alike. */
async function mediansOf(kinds) {
  const samples = Object.fromEntries(Object.keys(kinds).map((name) => [name, []]));
  for (let job = 0; job < jobsPerRun; job++) {
    for (const [name, work] of Object.entries(kinds)) samples[name].push(await timed(work));
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, percentile(times, 0.5)]));
}

async function askerOf(server, handler) {
  const { me, bot } = await server.pair();
  await server.worker(bot, { handler, policy: unlimited });
  return async () => {
    const { state } = await me.ask(bot.number, 'ping');
    if (state !== 'answered') throw new Error(`A question ended ${state}`);
  };
}

export function measure() {
  return withServer(async (server) => {
    const python = pythonPath();
    const module = server.cli.file(
      'echo.mjs',
      'export const handle = (job) => ({ reply: job.message.payload.text });',
    );
    const example = { command: python, args: [inProject('examples/agents/process-agent.py')] };
    const start = (code) => () => once(spawn(python, ['-c', code]), 'close');
    const kinds = {
      builtin: await askerOf(server, builtins.echo),
      thread: await askerOf(server, await createThreadHandler(module)),
      python: await askerOf(server, createProcessHandler(example)),
      bare: start('pass'),
      withJson: start('import json'),
    };
    await mediansOf(kinds);
    const medians = [];
    for (let run = 0; run < runs; run++) medians.push(await mediansOf(kinds));

    const row = (name, figureOf) => ({ name, ...spread(medians.map(figureOf)), unit: 'ms' });
    return [
      row('Question to answer, builtin handler', ({ builtin }) => builtin),
      row('Question to answer, thread handler', ({ thread }) => thread),
      row('Question to answer, Python process', ({ python }) => python),
      row('A bare start of that Python', ({ bare }) => bare),
      row('A start that also imports json, as the example must', ({ withJson }) => withJson),
      {
        ...row('Python question to answer, less a bare start', ({ python, bare }) => python - bare),
        atMost: 25,
      },
      row('The same, less a start that imports json', ({ python, withJson }) => python - withJson),
    ];
  });
}
