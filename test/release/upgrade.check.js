// Builds the release from this repository's history, uses it, and goes on with today's server. It needs the
// npm registry, so .ci/run starts it, and `npm test` does not.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { findInstallations } from '#dist/shared/cluster/installations.js';
import { root } from '../../scripts/setup/tools.js';
import { Cli } from '../support/cli.js';
import { until } from '../support/waiting.js';
import { run } from './run.js';

const releaseCommit = '305aedf';

const handler = `export function handle({ message, answers, state, task }) {
  if (task) return { task: { status: 'done', evidence: 'Seen to.' } };
  if (answers) return { reply: state.kept + answers[0].reply };
  if (message.payload.text === 'Ask me') return { ask: [{ to: 'ada', text: 'Which?' }], state: { kept: 'You said ' } };
  return { reply: message.payload.text.toUpperCase(), usage: { modelCalls: 1, inputTokens: 7, outputTokens: 3, costUsd: 0.25 } };
}`;

const policy = `
maxCostUsdPerDay: 100
reserveCostUsd: 1
activeWindows: [{ from: '00:00', to: '24:00', timeZone: BST }]
core_loop: { intake_enabled: true, executor_enabled: true, plan_approval: true }
`;

describe('what the release has stored', function () {
  this.timeout(900_000);
  const release = mkdtempSync(join(tmpdir(), 'tm-released-'));
  const cli = new Cli();
  const released = { command: [process.execPath, join(release, 'dist/cli/main.js')] };
  const env = {};
  const old = (profile, ...args) => cli.json(['--profile', profile, ...args], released);
  const startOldWorker = () =>
    cli.ready(
      ['--profile', 'bot', 'worker', 'run', 'main', '--handler', 'handler.mjs', '--policy', 'policy.yaml'],
      released,
    );
  let port, ada, left;

  before('build the release', async () => {
    await run(root, ['git', 'archive', `--output=${release}/source.tar`, releaseCommit]);
    await run(release, ['tar', '-xf', 'source.tar']);
    await run(release, [
      'npm',
      'ci',
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      '--prefer-offline',
      '--include=dev',
    ]);
    await run(release, [process.execPath, 'scripts/build.js']);
    env.TM_POSTGRES_BIN = findInstallations('pg_dump').find(({ bin }) => existsSync(join(bin, 'initdb'))).bin;
  });

  before('leave work in every stage', async () => {
    const server = await cli.ready(['serve', '--port', '0'], { ...released, env });
    port = new URL(server.url).port;
    const me = await old('ada', '--server', server.url, 'init', '--name', 'ada', '--kind', 'human');
    const bot = await old('bot', '--server', server.url, 'init', '--name', 'bot');
    await old('ada', 'contacts', 'request', bot.number);
    await old('bot', 'contacts', 'accept', me.number);
    cli.file('handler.mjs', handler);
    cli.file('policy.yaml', policy);
    cli.file('config/config.yaml', 'checks:\n  quick:\n    command: [sleep, 0]\n    timeoutSec: 30.000\n');
    const worker = await startOldWorker();

    const { TerminalMessage } = await import(join(release, 'dist/sdk/index.js'));
    ada = await TerminalMessage.fromProfile({ profile: 'ada', configDir: cli.configDir });
    const question = (text) => ada.send('bot', text, { kind: 'question' });
    expect((await ada.ask('bot', 'günaydın')).reply).to.equal('GÜNAYDIN');
    const suspended = await question('Ask me');
    await worker.events.seen('suspended');
    cli.file('plan.yaml', 'title: A fence\ntasks: [{ title: Dig, acceptance: Holes, check: quick }]');
    await old('ada', 'projects', 'open', 'bot', '--plan', 'plan.yaml');
    const project = await until(async () =>
      (await old('ada', 'projects', 'list')).find(({ state }) => state === 'awaiting_approval'),
    );
    await ada.schedules.add('bot', 'Yearly', { cron: '0 9 1 1 *', timeZone: 'BST' });
    await worker.stop();
    const queued = await question('queued');
    left = {
      suspended,
      queued,
      project,
      history: await old('ada', 'history', 'bot'),
      schedules: await ada.schedules.list(),
    };
    await cli.json(['backup', 'tm.dump'], { ...released, env });
    await server.stop();
  });

  afterEach(() => cli.stopAll());
  after(async () => {
    ada?.disconnect();
    await cli.close();
    rmSync(release, { recursive: true });
  });

  const ways = {
    'its data folder': () => [],
    'its backup': async () => {
      await cli.json(['restore', 'tm.dump', '--data-dir', 'restored'], { env });
      return ['--data-dir', 'restored'];
    },
  };
  for (const [way, prepare] of Object.entries(ways))
    it(`opens whole from ${way}, and the release's CLI, SDK and worker finish its work`, async () => {
      await cli.ready(['serve', '--port', port, ...(await prepare())], { env });
      const { suspended, queued, project, history, schedules } = left;
      expect(await old('ada', 'history', 'bot')).to.containSubset(history);
      expect(await ada.schedules.list()).to.containSubset(schedules);
      const [runtime] = await cli.json(['--profile', 'bot', 'runtimes', 'list']);
      expect(runtime.jobs).to.include({ queued: 1, suspended: 2 });

      await startOldWorker();
      expect((await old('ada', 'wait', queued.messageId)).reply).to.equal('QUEUED');
      const asked = history.messages.find(({ payload }) => payload.text === 'Which?');
      await ada.send('bot', 'that one', { replyTo: asked.messageId });
      expect((await ada.wait(suspended.messageId)).reply).to.equal('You said that one');
      await old('ada', 'projects', 'approve', project.id);
      const ended = await until(async () =>
        (await old('ada', 'projects', 'list')).find(({ stopReason }) => stopReason),
      );
      expect(ended).to.containSubset({ id: project.id, stopReason: 'complete', progress: { verified: 1 } });

      const today = (...args) => cli.json(['--profile', 'ada', ...args]);
      expect((await today('ask', 'bot', 'today')).reply).to.equal('TODAY');
      expect((await today('search', 'queued')).messages).to.have.length(2);
    });
});
