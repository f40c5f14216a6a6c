import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { startSession, useExecHost } from '../support/exec.js';
import { refusal } from '../support/waiting.js';
import { untilGone } from '../support/liveness.js';

describe('exec', () => {
  const place = useExecHost();
  const exec = (command, parameters) => place.tools.exec({ command, ...parameters });

  it('returns the output and the exit of a quick command, and keeps no session', async () => {
    expect(await exec('echo hi')).to.deep.equal({ status: 'completed', exitCode: 0, output: 'hi\n' });
    expect(await exec('echo no >&2; exit 3')).to.deep.equal({
      status: 'failed',
      exitCode: 3,
      output: 'no\n',
    });
    expect(await exec('kill -9 $$')).to.deep.equal({
      status: 'failed',
      exitCode: null,
      signal: 'SIGKILL',
      output: '',
    });
    expect(await place.tools.process({ action: 'list' })).to.deep.equal({ sessions: [] });
  });

  it("runs in workdir with the caller's present variables, its own marks and no credentials", async () => {
    mkdirSync(join(place.workspace, 'a folder'));
    Object.assign(process.env, { SET_AFTER_HOST_START: 'yes', S3_SECRET_ACCESS_KEY: 'secret' });
    try {
      const { output } = await exec(
        'echo "$PWD $OPENCLAW_SHELL $TM_SHELL $SET_AFTER_HOST_START $OWN ${S3_SECRET_ACCESS_KEY-unset}"',
        {
          workdir: 'a folder',
          env: { OWN: '$(x) ğ' },
        },
      );
      expect(output).to.equal(`${place.workspace}/a folder exec exec yes $(x) ğ unset\n`);
    } finally {
      delete process.env.SET_AFTER_HOST_START;
      delete process.env.S3_SECRET_ACCESS_KEY;
    }
  });

  it('goes to the background by itself after yieldMs', async () => {
    const { status, sessionId } = await exec('read line; echo "got $line"', { yieldMs: 50 });
    expect(status).to.equal('running');
    await place.tools.process({ action: 'write', sessionId, data: 'it\n' });
    expect((await place.tools.process({ action: 'poll', sessionId, waitMs: 20_000 })).output).to.equal(
      'got it\n',
    );
  });

  it("shortens a yield and a poll's wait to the caller's maxWaitMs", async () => {
    const hurried = { maxWaitMs: 20 };
    const { sessionId } = await place.tools.exec({ command: 'cat', yieldMs: 600_000 }, hurried);
    const polled = await place.tools.process({ action: 'poll', sessionId, waitMs: 600_000 }, hurried);
    expect(polled).to.deep.equal({ status: 'running', output: '' });
  });

  it('stays in the foreground, with no input, when there is no process tool', async () => {
    const tools = place.toolsWith({}, { enabled: false });
    expect(await tools.exec({ command: 'cat; sleep 0.1; echo done', background: true })).to.include({
      output: 'done\n',
    });
    expect((await refusal(tools.process({ action: 'list' }))).code).to.equal('tool_disabled');
    const [definition, ...others] = await tools.definitions();
    expect(others).to.deep.equal([]);
    expect(definition.inputSchema.properties).to.not.have.any.keys('background', 'yieldMs');
  });

  for (const pty of [false, true]) {
    it(`ends a group that ignores SIGTERM at its timeout, ${pty ? 'on a terminal' : 'on pipes'}`, async () => {
      const session = await startSession(place.tools, `trap '' TERM HUP; sleep 600 & echo $$ $!; wait`, {
        timeout: 3,
        pty,
      });
      const pids = (await session.sees(/(\d+) (\d+)\s/)).slice(1);
      expect(await session.ends()).to.include({ status: 'failed', reason: 'timeout', signal: 'SIGKILL' });
      await untilGone(...pids);
    });
  }

  it('times out in the foreground too, and a clean exit on SIGTERM is still a failure', async () => {
    expect(await exec(`trap 'exit 0' TERM; sleep 600 & wait`, { timeout: 0.3 })).to.include({
      status: 'failed',
      reason: 'timeout',
    });
  });

  it('is not kept running by a descendant that holds the pipe', async () => {
    const { status, output } = await exec('sleep 600 & echo $!', { yieldMs: 20_000 });
    expect(status).to.equal('completed');
    await untilGone(Number(output));
  });

  it('kills a foreground command whose caller gives up', async () => {
    const watcher = await startSession(place.tools, 'mkfifo pid && echo ready && cat pid');
    await watcher.sees(/ready\n$/);
    const caller = new AbortController();
    const call = place.tools.exec(
      { command: 'echo $$ > pid; sleep 600', yieldMs: 600_000 },
      { signal: caller.signal },
    );
    const { output } = await watcher.ends();
    caller.abort();
    expect((await refusal(call)).name).to.equal('AbortError');
    await untilGone(Number(output));
  });

  it('delivers a character that is split across reads whole', async () => {
    expect((await exec(`printf '\\360\\237'; sleep 0.1; printf '\\230\\200'`)).output).to.equal('😀');
  });

  it('counts what its cap drops', async () => {
    const { output, dropped } = await place
      .toolsWith({ maxOutputChars: 1000 })
      .exec({ command: 'yes | head -c 5000000' });
    expect([output.length, dropped]).to.deep.equal([1000, 4_999_000]);
  });

  it('names a bad parameter, and starts nothing', async () => {
    const command = 'touch started';
    const calls = [
      [{ tool: 'exce', command }, 'invalid_request', 'unknown tool "exce" (did you mean "exec"?)'],
      [{ command }, 'invalid_request', 'tool: is required'],
      [[], 'invalid_request', 'a call is a JSON object'],
      [{ tool: 'exec' }, 'invalid_request', 'command: is required'],
      [
        { tool: 'exec', command, backgroud: true },
        'invalid_request',
        '"backgroud" (did you mean "background"?)',
      ],
      [{ tool: 'exec', command, timeout: '5' }, 'invalid_request', 'timeout'],
      [{ tool: 'exec', command, timeout: 1e10 }, 'invalid_request', 'timeout'],
      [{ tool: 'exec', command: `${command}\0` }, 'invalid_request', 'command: holds NUL'],
      [{ tool: 'exec', command: command.padEnd(100_001) }, 'invalid_request', 'limit of 100000'],
      [{ tool: 'exec', command, env: { 'A=B': 'c' } }, 'invalid_request', 'is not a variable name'],
      [{ tool: 'exec', command, env: { TM_TOKEN: 'x' } }, 'invalid_request', 'env.TM_TOKEN'],
      [{ tool: 'exec', command, workdir: 'nowhere' }, 'invalid_workdir', 'nowhere" does not exist'],
      [{ tool: 'exec', command, workdir: '/dev/null' }, 'invalid_workdir', 'is not a folder'],
      [{ tool: 'exec', command, elevated: true }, 'elevated_refused', 'tools.exec.elevated'],
      [{ tool: 'process', action: 'pol' }, 'invalid_request', 'unknown action "pol" (did you mean "poll"?)'],
      [{ tool: 'process', action: 'poll' }, 'invalid_request', 'sessionId: is required'],
      [
        { tool: 'process', action: 'poll', sessionId: 'x', data: 'y' },
        'invalid_request',
        'data: is not for poll',
      ],
      [{ tool: 'process', action: 'write', sessionId: 'x' }, 'invalid_request', 'write needs data or eof'],
      [
        { tool: 'process', action: 'send-keys', sessionId: 'x', keys: ['Entr'] },
        'invalid_request',
        '"Entr" (did you mean "Enter"?)',
      ],
      [
        { tool: 'process', action: 'send-keys', sessionId: 'x', hex: '1b5' },
        'invalid_request',
        'hex: must be pairs',
      ],
      [
        { tool: 'process', action: 'poll', sessionId: 'gone', waitMs: 600_000 },
        'session_not_found',
        '"gone"',
      ],
    ];
    for (const [call, code, words] of calls) {
      const error = await refusal(place.tools.call(call));
      expect(error.message).to.include(words);
      expect(error.code, words).to.equal(code);
    }
    expect(existsSync(join(place.workspace, 'started'))).to.equal(false);
  });

  it('describes both tools to a model, each with one flat schema', async () => {
    const [exec, process] = await place.tools.definitions();
    expect(exec.inputSchema).to.deep.include({
      type: 'object',
      required: ['command'],
      additionalProperties: false,
    });
    expect(exec.inputSchema.properties).to.have.keys(
      'command',
      'yieldMs',
      'background',
      'timeout',
      'pty',
      'workdir',
      'env',
      'elevated',
    );
    expect(process.inputSchema).to.deep.include({ type: 'object', required: ['action'] });
    expect(process.inputSchema.properties.action.enum).to.have.length(10);
    expect(process.inputSchema.properties.keys).to.deep.include({ type: 'array', items: { type: 'string' } });
  });
});
