// What the meter adds to a model call, and the sandbox to a job.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { obtainProgram } from '../../scripts/setup/programs.js';
import { callModel, prices, providerKey, startProvider } from '../../test/support/provider.js';
import { until } from '../../test/support/waiting.js';
import { interleaved, spread, timed, unlimited, withServer } from '../measure.js';
import { peakMegabytes } from '../process-usage.js';

const rounds = 21;
const policy = { ...unlimited, maxCostUsdPerDay: 10_000, reserveCostUsd: 1, maxHandlerSeconds: 600 };

async function startWorker(server, flags, env) {
  const { me, bot } = await server.pair();
  const { cli } = server;
  const run = ['worker', 'run', 'assistant', '--policy', cli.file('policy.json', JSON.stringify(policy))];
  const cwd = dirname(cli.file('project/notes.txt', ''));
  const worker = await cli.ready([...cli.profile(bot.number, bot), ...run, ...flags], { env, cwd });
  return { me, bot, worker };
}

const moreThan = (samples, base) => spread(samples.map((ms, round) => ms - base[round]));

async function measureMeter(server, provider) {
  server.cli.file('config/config.yaml', JSON.stringify({ prices }));
  // The program only says where its meter is, and waits. The calls are made from here.
  const told = server.cli.file('meter.txt', '');
  const script = `echo $ANTHROPIC_BASE_URL $ANTHROPIC_API_KEY > ${told}; sleep 600`;
  const flags = ['--meter', '--command', '--', 'sh', '-c', script];
  const { me, bot, worker } = await startWorker(server, flags, provider.variables);
  await me.send(bot.number, 'Go', { kind: 'question' });
  const [url, token] = (await until(() => readFileSync(told, 'utf8'))).trim().split(' ');

  const messages = Array.from({ length: 50 }, (_, at) => ({
    role: 'user',
    content: `${at}`.padEnd(1000, ' x'),
  }));
  const firstByte = (target) => async () => {
    let response;
    const ms = await timed(async () => (response = await callModel(target, { messages })));
    await response.text();
    await until(
      async () => (await server.sql('SELECT FROM model_calls WHERE settled_at IS NULL')).length === 0,
    );
    return ms;
  };
  const runs = {
    direct: firstByte({ url: provider.url, token: providerKey }),
    metered: firstByte({ url, token }),
  };
  await interleaved(10, runs);
  const { direct, metered } = await interleaved(rounds, runs);

  const megabyte = Buffer.alloc(1e6, 'x');
  provider.answer = async (_, response) => {
    response.write('{"content":"');
    for (let sent = 0; sent < 200; sent++) if (!response.write(megabyte)) await once(response, 'drain');
    response.end('","usage":{"input_tokens":1,"output_tokens":1}}');
  };
  const before = peakMegabytes(worker.child.pid);
  await (await callModel({ url, token })).body.pipeTo(new WritableStream());
  const growth = peakMegabytes(worker.child.pid) - before;
  await worker.stop();
  return [
    { name: 'First byte of a 50 KB call, direct', ...spread(direct), unit: 'ms' },
    { name: 'Through the meter, more than that', ...moreThan(metered, direct), unit: 'ms', atMost: 20 },
    {
      name: "Growth of the worker's peak memory over a 200 MB reply",
      value: growth,
      unit: 'MB',
      atMost: 100,
    },
  ];
}

async function measureSandbox(server) {
  const env = { PATH: `${dirname(obtainProgram('bwrap'))}:${process.env.PATH}` };
  async function asking(flags) {
    const { me, bot } = await startWorker(server, [...flags, '--command', '--', 'cat'], env);
    return () =>
      timed(async () => {
        const { reply } = await me.ask(bot.number, 'ping');
        if (reply !== 'ping') throw new Error(`The answer was ${reply}`);
      });
  }
  const runs = { plain: await asking([]), confined: await asking(['--sandbox']) };
  await interleaved(5, runs);
  const { plain, confined } = await interleaved(rounds, runs);
  return [
    { name: 'A question to `--command cat`', ...spread(plain), unit: 'ms' },
    { name: 'With `--sandbox`, more than that', ...moreThan(confined, plain), unit: 'ms', atMost: 150 },
  ];
}

export async function measure() {
  const provider = await startProvider();
  try {
    return await withServer(async (server) => [
      ...(await measureMeter(server, provider)),
      ...(await measureSandbox(server)),
    ]);
  } finally {
    provider.close();
  }
}
