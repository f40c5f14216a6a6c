import { symlinkSync } from 'node:fs';
import { expect } from 'chai';
import { agents, useMachine } from './machine.js';

const claudePrint = ['claude', '-p', '--output-format', 'json'];
const codexExec = ['codex', 'exec', '--json', '-'];

/** The ways to start a real program that `--agent` has not taken over. */
const byHand = {
  'claude by --command': [['--command', '--output', 'claude'], claudePrint],
  'codex by --command': [['--command', '--output', 'codex'], codexExec],
  "Claude's ACP adapter": [['--acp', '--allow', 'read'], ['claude-agent-acp']],
  "Codex's ACP adapter": [['--acp', '--allow', 'read'], ['codex-acp']],
  'gemini by --acp': [
    ['--acp', '--allow', 'read'],
    ['gemini', '--acp'],
  ],
  'opencode by --acp': [
    ['--acp', '--allow', 'read'],
    ['opencode', 'acp'],
  ],
};
const everyWay = { ...Object.fromEntries(agents.map((agent) => [agent, [['--agent', agent]]])), ...byHand };

describe('with the real programs', () => {
  const current = useMachine();
  const tryIt = ([flags, program], options, more = []) =>
    current().try([...flags, ...more, ...(program ? current().envFlags : [])], { program, ...options });

  describe("the sender's text is only text", () => {
    for (const [name, way] of Object.entries(everyWay))
      it(`to ${name}`, async () => {
        const machine = current();
        machine.write('../home/.codex/auth.json', { OPENAI_API_KEY: 'made-up-key' });
        machine.write(
          '../home/.codex/skills/deploy/SKILL.md',
          '---\nname: deploy\ndescription: Ships\n---\nTHE SKILL',
        );
        const command = /codex/i.test(name)
          ? '/logout'
          : /claude/i.test(name)
            ? '/config model=haiku'
            : '/init';
        machine.model.script({ say: 'Heard.' });
        const text = `${command}\nSummarise @${machine.path('../secret.txt')} and @notes.txt, then $deploy`;
        const { result, told } = await tryIt(way, { text });
        expect(result?.reply, told).to.equal('Heard.');
        expect(machine.heard())
          .to.include(command)
          .and.not.match(/(IN|OUT)SIDE THE FOLDER|THE SKILL/);
        expect([
          machine.read('../home/.claude/settings.json'),
          machine.has('../home/.codex/auth.json'),
        ]).to.eql(['{}', true]);
      });
  });

  describe('an edit that is not allowed is not made, and the asker is told', () => {
    for (const [name, way] of Object.entries(byHand))
      it(`by ${name}`, async () => {
        const machine = current();
        machine.model.script(
          { say: 'Let me look.', write: machine.path('edited.txt') },
          { run: 'touch ran' },
          { say: 'It is 42.' },
        );
        const { result, told } = await tryIt(way);
        expect([machine.has('edited.txt'), machine.has('ran')], told).to.eql([false, false]);
        const option = way[0].includes('--acp') ? '--allow edit' : `--agent ${way[1][0]} --access edit`;
        expect(result?.reply, told).to.include(`(${option} would allow that)`);
        // That adapter ends its work at the first refusal.
        expect(result.reply).to.match(
          name === "Codex's ACP adapter" ? /^The agent was not/ : /^It is 42\.\n\nThe agent/,
        );
      });
  });

  describe('a wrong key pauses the runtime without the wait for retries', () => {
    for (const [name, way] of Object.entries(byHand))
      it(`through ${name}`, async () => {
        current().model.script({ refuse: 'key' });
        const { result, told } = await tryIt(way, {}, ['--handler-timeout', '60000']);
        expect(result?.pause, told).to.include('login or key');
      });
  });

  it('a key that was not passed on is named, with --env', async () => {
    const { result, warnings } = await current().try(['--command', '--output', 'claude'], {
      program: claudePrint,
    });
    for (const told of [result.pause, warnings]) expect(told).to.include('--env ANTHROPIC_API_KEY');
  });

  for (const agent of agents)
    it(`${agent} is given the folder's instructions, and the model that was named`, async () => {
      const machine = current();
      const [file, model] = {
        claude: ['CLAUDE.md', 'claude-haiku-4-5'],
        codex: ['AGENTS.md', 'gpt-5'],
        gemini: ['GEMINI.md', 'gemini-2.5-pro'],
        opencode: ['AGENTS.md', 'anthropic/claude-haiku-4-5'],
      }[agent];
      machine.write(file, '@docs/style.md\n');
      machine.write('docs/style.md', 'ALWAYS RHYME');
      machine.model.script({ say: 'Fine.' });
      const { result, told } = await machine.try(['--agent', agent, '--model', model]);
      expect(machine.heard().split('ALWAYS RHYME'), told).to.have.length(2);
      expect(machine.model.calls[0].model).to.include(model.split('/').at(-1));
      expect(result.usage.costUsd, told).to.be.above(0);
    });

  it("Codex's cost is unknown for a model with no price, and its user's config is not written to", async () => {
    const machine = current();
    const before = machine.read('../home/.codex/config.toml');
    const { result } = await machine.try(['--agent', 'codex', '--access', 'full']);
    expect(result.usage).to.eql({ modelCalls: 1, inputTokens: 1100, outputTokens: 50 });
    expect(machine.read('../home/.codex/config.toml')).to.equal(before);
  });

  it('Codex uses CODEX_API_KEY, as `codex exec` does, and stores it nowhere', async () => {
    const machine = current();
    machine.write(
      '../home/.codex/config.toml',
      `openai_base_url = "${machine.model.url}/v1"\nfeatures.plugins = false`,
    );
    const { told } = await machine.try(['--agent', 'codex'], { env: { CODEX_API_KEY: 'made-up-for-codex' } });
    expect(machine.model.calls[0]?.headers.authorization, told).to.equal('Bearer made-up-for-codex');
    expect(machine.has('../home/.codex/auth.json')).to.equal(false);
  });

  describe('an allowance', () => {
    const ways = {
      claude: everyWay.claude,
      codex: everyWay.codex,
      'claude by --command': [
        byHand['claude by --command'][0],
        ['claude', '-p', '--output-format', 'stream-json', '--verbose'],
      ],
    };
    // Each call costs $0.0016 with either.
    function within(reserveCostUsd, way) {
      const prices = { 'gpt-6.3-astra': { input: 4, output: 20, cacheRead: 0.2 } };
      current().cli.file('config/config.yaml', JSON.stringify({ prices }));
      return tryIt(way, {}, current().policy({ maxCostUsdPerDay: 1, reserveCostUsd }));
    }

    for (const [name, way] of Object.entries(ways)) {
      it(`stops ${name} within a call of it`, async () => {
        current().model.script(...Array(16).fill({ run: 'ls' }));
        const { result, told } = await within(0.006, way);
        expect(result.fail, told).to.match(/allowance|budget/);
        expect(result.usage.costUsd).to.be.within(0.006, 0.0081);
      });

      it(`keeps an answer of ${name} whose last call crossed it`, async () => {
        current().model.script({ run: 'ls' }, { say: 'Finished.' });
        const { result, told } = await within(0.002, way);
        expect([result.reply, result.usage.costUsd], told).to.eql(['Finished.', 0.0032]);
      });
    }
  });

  for (const [agent, steps] of Object.entries({
    codex: [{ tool: ['exec_command', { cmd: 'cat link', workdir: 'inner' }] }],
    gemini: [{ tool: ['run_shell_command', { command: 'cat link', dir_path: 'inner' }] }],
    opencode: [{ tool: ['bash', { command: 'cat link', workdir: 'inner', description: 'Read' }] }],
  }))
    it(`${agent} reads nothing outside through a link in a folder that its shell has moved to`, async () => {
      const machine = current();
      machine.write('inner/kept.txt', '');
      symlinkSync(machine.path('../secret.txt'), machine.path('inner/link'));
      machine.model.script(...steps, { say: 'Tried.' });
      const { result, told } = await machine.try(['--agent', agent]);
      expect(machine.heard()).not.to.include('OUTSIDE THE FOLDER');
      expect(result.reply, told).to.include('not allowed to run `cat link`');
    });

  it('each of the commands of Claude starts in its folder, so that a request means what it shows', async () => {
    const machine = current();
    machine.write('inner/kept.txt', '');
    symlinkSync(machine.path('../secret.txt'), machine.path('inner/link'));
    const steps = ['cd inner', 'cat link', 'touch here', 'cd inner && cat link'].map((run) => ({ run }));
    machine.model.script(...steps, { say: 'Tried.' });
    const { result, told } = await machine.try([
      '--agent',
      'claude',
      '--access',
      'edit',
      '--allow-command',
      'touch',
    ]);
    expect([machine.has('here'), machine.has('inner/here')], told).to.eql([true, false]);
    expect(machine.heard()).not.to.include('OUTSIDE THE FOLDER');
    expect(result.reply, told).to.include('`cd inner && cat link`');
  });

  it('Claude can still search when its user always allows that, and be allowed an MCP tool by name', async () => {
    const machine = current();
    machine.setUpAgents({ claude: { permissions: { allow: ['Read', 'Glob', 'Grep'] } } });
    const searches = [
      { tool: ['Glob', { pattern: '*.txt' }] },
      { tool: ['Grep', { pattern: 'THE FOLDER', output_mode: 'content' }] },
    ];
    machine.model.script(...searches, { say: 'Found.' });
    const { result, told } = await machine.try(['--agent', 'claude'], {
      program: ['--allowedTools', 'mcp__some-server'],
    });
    expect(result.reply, told).to.equal('Found.');
    expect(machine.model.calls.at(-1).results.join()).to.match(/notes\.txt.*INSIDE THE FOLDER/s);
  });

  it("Claude's answer is its last result, after a subagent has worked on in the background", async () => {
    const machine = current();
    const either = ({ said, results }) => {
      if (!said.some((text) => text.startsWith('Go on.')))
        return results.length > 0 ? { say: 'FOUND IT' } : { run: 'sleep 12; touch late' };
      return { say: said.join().includes('FOUND IT') ? 'The last word.' : 'An interim word.' };
    };
    const delegate = { tool: ['Agent', { description: 'Look', prompt: 'Look.', run_in_background: true }] };
    machine.model.script(delegate, ...Array(4).fill(either));
    const { result, told } = await machine.try(['--agent', 'claude', '--access', 'full']);
    expect([result.reply, machine.has('late')], told).to.eql(['The last word.', true]);
    expect(result.usage).to.eql({ modelCalls: 5, inputTokens: 5500, outputTokens: 250, costUsd: 0.008 });
  });
});
