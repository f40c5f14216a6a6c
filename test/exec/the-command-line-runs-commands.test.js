import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';

describe('tm tool, tm exec and tm process', () => {
  const server = useServer();
  let profiles;
  afterEach(async () => {
    for (const profile of profiles) await cli.json([...profile, 'process', 'shutdown']);
  });
  const cli = useCli();
  beforeEach(() => (profiles = [[]]));

  it('print a result and exit 0 for a call in JSON, whatever became of the command', async () => {
    const call = JSON.stringify({ tool: 'exec', command: 'echo ğ; exit 5' });
    const printed = { code: 0, stdout: '{"status":"failed","exitCode":5,"output":"ğ\\n"}\n', stderr: '' };
    expect(await cli.run(['tool', call])).to.include(printed);
    expect(await cli.run(['tool'], { input: `\uFEFF${call}\r\n` })).to.include(printed);
    const schemas = await cli.json(['tool', '--schemas']);
    expect(schemas.map(({ inputSchema }) => inputSchema.required)).to.deep.equal([['command'], ['action']]);
  });

  it('name what is wrong with a call, and start nothing', async () => {
    const refusals = [
      ["{tool:'exec'}", 2, 'invalid_json', /not JSON/],
      ['{"tool":"exec","command":"touch ran","yeildMs":1}', 2, 'invalid_request', /yeildMs.*yieldMs/],
      ['{"tool":"exec","command":"touch ran","workdir":"gone"}', 2, 'invalid_workdir', /gone/],
      ['{"tool":"process","action":"poll","sessionId":"nope"}', 1, 'session_not_found', /nope/],
    ];
    for (const [call, exit, code, message] of refusals) {
      const failure = await cli.failure(['tool', call]);
      expect(failure).to.include({ exit, code });
      expect(failure.message).to.match(message);
    }
    expect(existsSync(join(cli.home, 'ran'))).to.equal(false);
  });

  it('keep words and output exact, and exit as the command did', async () => {
    const words = ['printf', '%s|', 'a  b', '$HOME', "it's", '--json', '\u001b[1m'];
    expect(await cli.run(['exec', '--', ...words])).to.include({
      code: 0,
      stdout: "a  b|$HOME|it's|--json|\u001b[1m|",
    });
    expect(await cli.run(['exec', '--env', 'A=x=y', '--', 'echo $A | cat; exit 42'])).to.include({
      code: 42,
      stdout: 'x=y\n',
    });
    const timedOut = await cli.run(['exec', '--timeout', '0.1', '--', 'sleep', '600']);
    expect(timedOut).to.include({ code: 143, stderr: 'The command ran out of time and was killed.\n' });
  });

  it('exit 3 for a command that outlasts the yield, here set by --config', async () => {
    const config = cli.file('quick.yaml', 'tools:\n  exec:\n    backgroundMs: 10\n');
    const { code, stdout } = await cli.run(['exec', '--config', config, '--', 'cat']);
    expect(code).to.equal(3);
    await cli.json(['process', 'write', stdout.trim(), '--stdin', '--eof'], { input: 'typed\n' });
    expect((await cli.run(['process', 'poll', stdout.trim(), '--wait', '30s'])).stdout).to.equal('typed\n');
  });

  it('drive a terminal across calls', async () => {
    const { sessionId } = await cli.json([
      'exec',
      '--background',
      '--pty',
      '--',
      'read a; read b; exit $a$b',
    ]);
    await cli.json(['process', 'paste', sessionId, '--text', '4', '--no-bracketed']);
    await cli.json(['process', 'submit', sessionId]);
    await cli.json(['process', 'send-keys', sessionId, '--literal', '27', 'BSpace', 'Enter']);
    let polled;
    do polled = await cli.json(['process', 'poll', sessionId, '--wait', '30s']);
    while (polled.status === 'running');
    expect(polled.exitCode).to.equal(42);
    expect((await cli.run(['process', 'list'])).stdout).to.match(/read a .* exited with code 42\n$/);
    expect((await cli.run(['process', 'log', sessionId, '--offset', '0', '--limit', '1'])).stdout).to.equal(
      '4\r\n',
    );
  });

  it("show another profile nothing, and put the exit in the owner's inbox", async () => {
    const { me, bot } = await server.pair();
    const [mine, its] = (profiles = [cli.profile('me', me), cli.profile('bot', bot)]);
    const { sessionId } = await cli.json([...its, 'exec', '--background', '--', 'cat']);
    await cli.json([...mine, 'exec', '--', 'true']);

    expect(await cli.json([...mine, 'process', 'list'])).to.deep.equal({ sessions: [] });
    expect((await cli.failure([...mine, 'process', 'kill', sessionId])).code).to.equal('session_not_found');
    expect(await cli.json([...mine, 'process', 'shutdown'])).to.include({ endedSessions: 0 });
    expect((await cli.failure(['process', 'list'])).code).to.equal('profile_not_found');

    await cli.json([...its, 'process', 'write', sessionId, '--data', 'still here', '--eof']);
    expect((await cli.run([...its, 'inbox', '--wait', '30s'])).stdout).to.include(
      `The command "cat" (session ${sessionId}) exited with code 0.`,
    );
    expect((await me.inbox()).messages).to.deep.equal([]);
  });
});
