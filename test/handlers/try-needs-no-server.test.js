import { expect } from 'chai';
import { handlerKind } from '#dist/cli/worker/handler-options.js';
import { loadHandler } from '#dist/cli/worker/load-handler.js';
import { useCli } from '../support/cli.js';
import { attempt, inProject, pythonPath } from '../support/handlers.js';
import { refusal } from '../support/waiting.js';

describe('tm worker try', () => {
  const cli = useCli();
  const trying = (args, options) => cli.json(['worker', 'try', ...args], options);

  it('shows the result and the names of the variables, but not their values', async () => {
    const config = {
      command: pythonPath(),
      args: [inProject('examples/agents/process-agent.py')],
      env: ['KEY'],
    };
    const args = ['worker', 'try', '--process', cli.file('agent.json', JSON.stringify(config)), 'istanbul'];
    const { code, stdout } = await cli.run(args, { env: { KEY: 'hunter2' } });
    expect(code).to.equal(0);
    expect(stdout)
      .to.include('İSTANBUL')
      .and.match(/Variables: .*\bKEY\b/)
      .and.not.match(/hunter2|HOME/);
  });

  it("shows the exact fault and the handler's stderr, which cannot drive the terminal", async () => {
    const config = { command: '/bin/sh', args: ['-c', `printf 'a \\033[2Jclue' >&2; echo not json`] };
    const { code, stdout } = await cli.run([
      'worker',
      'try',
      '--process',
      cli.file('a.json', JSON.stringify(config)),
      'hi',
    ]);
    expect(code).to.equal(1);
    expect(stdout).to.match(/process_invalid_json.*\n {2}not json\nStderr:\n {2}a clue\n/);
  });

  it('applies --handler-timeout', async () => {
    const module = cli.file('loop.mjs', 'export function handle() { for (;;); }');
    const { stdout } = await cli.run([
      '--json',
      'worker',
      'try',
      '--handler',
      module,
      '--handler-timeout',
      '200',
      'hi',
    ]);
    expect(JSON.parse(stdout).error.cause).to.equal('timeout');
  });

  it('takes the text before the program, after it, or from stdin', async () => {
    const program = ['--', 'tr', 'a-z', 'A-Z'];
    expect((await trying(['--command', 'hi', ...program])).result.reply).to.equal('HI');
    expect((await trying(['--command', ...program, 'hi'])).result.reply).to.equal('HI');
    expect((await trying(['--command', '--stdin', ...program], { input: 'hi' })).result.reply).to.equal('HI');
  });

  it("gives a policy's allowance, and no chain that a server would refuse", async () => {
    const policy = cli.file('policy.json', '{"maxCostUsdPerDay": 5, "reserveCostUsd": 0.5}');
    const { result } = await trying([
      '--policy',
      policy,
      '--command',
      'hi',
      '--',
      'sh',
      '-c',
      'echo {allowanceUsd} "[$TM_CHAIN]"',
    ]);
    expect(result.reply).to.equal('0.5 []');
  });

  it("says where a program's own options go", async () => {
    const { exit, message } = await cli.failure(['worker', 'try', '--command', 'hi', 'claude', '-p']);
    expect([exit, message]).to.eql([
      2,
      "unknown option '-p'. A program and its own options go last, after --.",
    ]);
  });
});

describe("a handler's flags", () => {
  const cli = useCli();

  const refusals = [
    ['no handler', {}, [], /exactly one handler/],
    ['two handlers', { builtin: 'echo', process: 'a.json' }, [], /exactly one handler/],
    ['--command with no program', { command: true }, [], /needs a program/],
    ['a program with --handler', { handler: 'a.mjs' }, ['cat'], /takes no program/],
    ['--env with --process', { process: 'a.json', env: ['KEY'] }, [], /--env is for --command and --acp/],
    ['--output with --acp', { acp: true, output: 'codex' }, ['cat'], /--output is for --command,/],
  ];
  for (const [name, flags, program, message] of refusals) {
    it(`are refused for ${name}`, () => expect(() => handlerKind(flags, program)).to.throw(message));
  }

  it('read a template that Windows saved as they read a clean one', async () => {
    const prompt = cli.file('prompt.txt', '\uFEFFBe brief.\r\n{text}\r\n');
    const handler = await loadHandler({ command: true, prompt }, ['cat']);
    expect((await attempt(handler, { text: 'a\r\nb' })).result.reply).to.equal('Be brief.\na\r\nb');
  });

  it('refuse a template in UTF-16 by its cause', async () => {
    const prompt = cli.file('prompt.txt', Buffer.from('{text}', 'utf16le'));
    expect((await refusal(loadHandler({ command: true, prompt }, ['cat']))).message).to.include(
      'Save it as UTF-8',
    );
  });

  it("name the line of a config's fault, and refuse a config above 64 KiB", async () => {
    const load = (text) => refusal(loadHandler({ process: cli.file('a.json', text) }, []), 'invalid_config');
    expect((await load('{\n"command": "/bin/sh",\n"env": ["TM_TOKEN"]\n}')).message).to.match(
      /line 3: .*credential/,
    );
    expect((await load('{"command": "/bin/sh"}'.padEnd(65_537))).message).to.include('65536');
  });
});
