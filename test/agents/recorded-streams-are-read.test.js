// The recordings are of the vendors' own programs, at the versions in scripts/setup/agents.js.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createAgentHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import fc from 'fast-check';
import { catalog } from '#dist/sdk/agents/vendors/catalog.js';
import { trialJob } from '#dist/sdk/handlers/trial-job.js';
import { callWrapped } from '#dist/sdk/worker/wrappers.js';
import { useCli } from '../support/cli.js';
import { attempt, inProject, useFolder, withVariables } from '../support/handlers.js';
import { useServer } from '../support/server.js';
import { flags, scenarios } from './scenarios.js';

const recordingOf = (agent, name) => inProject(`test/agents/recordings/${agent}-${name}.jsonl`);

describe('an agent, played from a recording', () => {
  const folder = useFolder();
  const cli = useCli();
  const server = useServer();

  function install(agent, recording, version = catalog[agent].oldest) {
    const bin = folder.path('bin');
    mkdirSync(bin);
    const player = [process.execPath, inProject('test/agents/player.js'), recording, version];
    writeFileSync(join(bin, agent), `#!/bin/sh\nexec '${player.join("' '")}' "$@"\n`, { mode: 0o755 });
    return { PATH: bin + delimiter + process.env.PATH };
  }

  const handlerOf = (agent, recording, variables) =>
    withVariables({ ...install(agent, recording), ...variables }, () =>
      createAgentHandler({ agent, access: 'edit', allowCommands: ['mkdir -p'], cwd: folder.root() }),
    );

  async function play(agent, recording) {
    const [handler, stop] = [await handlerOf(agent, recording), new AbortController()];
    const job = { ...trialJob('Go on.'), signal: stop.signal };
    const { outcome } = await callWrapped({ job, checks: new Map() }, { handler, stop, timeoutMs: 60_000 });
    return { result: outcome.result, error: outcome };
  }

  for (const agent of Object.keys(catalog)) {
    for (const [name, { check }] of Object.entries(scenarios))
      it(`ends ${agent}'s "${name}" as the real program did`, async () => {
        check(await play(agent, recordingOf(agent, name)), agent);
      });

    it(`passes over garbled and unknown events among ${agent}'s`, async () => {
      const lines = readFileSync(recordingOf(agent, 'work'), 'utf8').trim().split('\n');
      const named = (key, names) =>
        fc.record({ [key]: fc.constantFrom(...names), params: fc.jsonValue(), message: fc.jsonValue() });
      const noise = fc.oneof(
        fc.jsonValue().map((out) => ({ out })),
        fc.string().map((raw) => ({ raw: `{${raw}` })),
        named('type', ['result', 'assistant', 'user', 'system', 'new']).map((out) => ({ out })),
        named('method', ['item/completed', 'turn/completed', 'error', 'new']).map((out) => ({
          out: { jsonrpc: '2.0', ...out },
        })),
      );
      const samples = fc
        .sample(noise, { seed: 1, numRuns: lines.length * 3 })
        .map((entry) => JSON.stringify(entry));
      const noisy = lines.flatMap((line) => [...samples.splice(0, 3), line]);
      scenarios.work.check(await play(agent, folder.write('noisy.jsonl', noisy.join('\n'))), agent);
    });
  }

  it("is given its vendor's variables and the proxy's, and no others", async () => {
    const set = {
      ANTHROPIC_API_KEY: 'a',
      OPENAI_API_KEY: 'b',
      HTTPS_PROXY: 'c',
      USER: 'd',
      TM_TOKEN: 'e',
      GITHUB_TOKEN: 'f',
    };
    const { variables } = await handlerOf('claude', recordingOf('claude', 'work'), set);
    expect(Object.keys(set).filter((name) => variables.includes(name))).to.eql([
      'ANTHROPIC_API_KEY',
      'HTTPS_PROXY',
      'USER',
    ]);
  });

  it('has an error before any output known again, and shown without its secrets', async () => {
    const failing = async (port) => {
      const log = `cannot reach http://me:hunter2@proxy:${port} with sk-made-up`;
      const recording = folder.write(
        'failing.jsonl',
        `${JSON.stringify({ log })}\n{"sent":{"type":"other"}}`,
      );
      return attempt(await handlerOf('claude', recording, { ANTHROPIC_API_KEY: 'sk-made-up' }), {
        text: 'Hi',
      });
    };
    const [first, second] = [await failing(8001), await failing(8002)];
    expect(first.message).to.include('cannot reach http://[hidden]@proxy:8001 with [hidden]');
    expect(first.startFault).to.be.a('string').and.equal(second.startFault);
  });

  it('answers through `tm worker run`, on a new runtime that allows it 30 minutes', async () => {
    const { me, bot } = await server.pair();
    const env = install('codex', recordingOf('codex', 'work'));
    await cli.ready([...cli.profile('bot', bot), 'worker', 'run', 'coder', '--agent', 'codex', ...flags], {
      env,
    });
    expect((await me.ask(bot.number, 'Go on.')).reply).to.match(/^It is 42\.\n\nThe agent was not allowed/);
    expect((await bot.runtimes.inspect('coder')).policy.maxHandlerSeconds).to.equal(1800);
    expect(readdirSync(join(cli.configDir, 'sessions'))).to.have.length(1);
  });

  it('is listed by `tm doctor`, with a warning if it is too old', async () => {
    const PATH = [install('claude', 'none').PATH, install('codex', 'none', 'codex-cli 0.9.0').PATH].map(
      (path) => path.split(delimiter)[0],
    );
    const { stdout } = await cli.run(['--server', server.url, 'doctor'], {
      env: { PATH: PATH.join(delimiter) },
    });
    expect(stdout)
      .to.include(`Claude Code ${catalog.claude.oldest} can be run`)
      .and.include('Codex 0.9.0 is too old');
  });

  const badStarts = [
    [
      'a missing program',
      () => ({ PATH: folder.root() }),
      [],
      /"claude" is not on PATH.*npm install --global/,
    ],
    [
      'an old one',
      () => install('claude', 'none', '1.0.3 (Claude Code)'),
      [],
      /1\.0\.3 is too old.*npm install --global/,
    ],
    [
      'a broken one',
      () => install('claude', 'none', 'Illegal instruction'),
      [],
      /no version, but: Illegal instruction/,
    ],
    [
      'an option that undoes the level',
      () => ({}),
      ['--', '--permission-mode=acceptEdits'],
      /cannot be held to --access read/,
    ],
    [
      'a tool that is allowed by name',
      () => ({}),
      ['--', '--allowedTools', 'mcp__a', 'Bash'],
      /cannot be held/,
    ],
    ['a command under read', () => ({}), ['--allow-command', 'make'], /give --access edit or ask/],
    [
      'a chain as a prefix',
      () => ({}),
      ['--access', 'edit', '--allow-command', 'make && ls'],
      /no chain, pipe/,
    ],
    ['a star in a prefix', () => ({}), ['--access', 'edit', '--allow-command', 'npm *'], /needs no \*/],
  ];
  for (const [name, envOf, more, message] of badStarts)
    it(`stops at its start, with the mend, for ${name}`, async () => {
      const args = ['worker', 'try', '--agent', 'claude', 'hello', ...more];
      expect((await cli.failure(args, { env: envOf() })).message).to.match(message);
    });
});
