import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { mcpLimits } from '#dist/cli/mcp/limits.js';
import { useCli } from '../support/cli.js';
import { heldCommand } from '../support/exec.js';
import { untilGone } from '../support/liveness.js';
import { connectAs, connectHost } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('tm mcp', () => {
  const server = useServer();
  let me, bot, host;
  beforeEach(async () => ({ me, bot } = await server.pair()));
  afterEach(async () => {
    await host?.close();
    await bot.tools.shutdown();
  });
  const cli = useCli();
  const withExec = () => ['--config', cli.file('exec.yaml', 'tools: {exec: {enabled: true}}')];

  it('starts from the entry that --print-config gives, which holds no token', async () => {
    cli.profile('other', me);
    cli.file('exec.yaml', 'tools: {exec: {enabled: true}, process: {enabled: false}}');
    const { stdout } = await cli.run([
      ...cli.profile('bot', bot),
      'mcp',
      '--print-config',
      '--config',
      'exec.yaml',
    ]);
    expect(stdout).not.to.include(bot.token);
    host = await connectHost({ ...JSON.parse(stdout).mcpServers['terminal-message'], cwd: '/' });
    expect((await host.call('contacts')).me.number).to.equal(bot.number);
    expect((await host.client.listTools()).tools.at(-1).name).to.equal('exec');
  });

  it('says on stderr why it cannot start', async () => {
    expect(await cli.failure(['mcp'])).to.include({ exit: 4, code: 'profile_not_found' });
    const config = cli.file('bad.yaml', 'tools: {exec: {enable: true}}');
    const { message } = await cli.failure([...cli.profile('bot', bot), '--config', config, 'mcp']);
    expect(message).to.match(/did you mean "enabled"/);
  });

  it('exits 0 when its host hangs up in the middle of a wait', async () => {
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'inbox', arguments: { waitMs: 45_000 } },
    };
    const started = cli.start([...cli.profile('bot', bot), 'mcp'], { input: `${JSON.stringify(call)}\n` });
    expect(await started.ended).to.include({ code: 0, stdout: '', stderr: '' });
  });

  it('runs a background command when that is enabled, and its exit arrives in the inbox', async () => {
    host = await connectAs(bot, { args: withExec() });
    const build = heldCommand(cli.home);
    const { status, sessionId } = await host.call('exec', { command: build.command, yieldMs: 20 });
    expect(status).to.equal('running');
    build.release();
    const [event] = (await host.call('inbox', { waitMs: 30_000 })).messages;
    expect(event.body).to.include({ kind: 'exit', sessionId, exitCode: 0 });
    expect(await host.call('process', { action: 'poll', sessionId })).to.include({ output: 'built' });
    expect((await host.fault('process', { action: 'submit', sessionId })).code).to.equal('pty_required');

    const { text, value } = await host.outcome('exec', { command: 'seq 30000' });
    expect(text).to.have.length.at.most(mcpLimits.resultBytes);
    expect(value.output).to.match(/^1\n2\n[^]*characters left out[^]*\n30000\n$/);
  });

  it('kills a foreground command whose call is cancelled', async () => {
    host = await connectAs(bot, { args: withExec() });
    const file = cli.file('pid', '');
    const cancelling = new AbortController();
    const input = { command: `echo $$ > ${join(cli.home, 'pid')}; sleep 600`, yieldMs: 600_000 };
    const refused = refusal(host.call('exec', input, { signal: cancelling.signal }));
    const pid = await until(() => Number(readFileSync(file, 'utf8')));
    cancelling.abort();
    await refused;
    await untilGone(pid);
  });

  it('keeps what it asks inside the chain of TM_CHAIN', async () => {
    const third = await server.identity('Third');
    await server.befriend(bot, third);
    await server.worker(third, { handler: builtins.echo });
    async function handler({ chain }) {
      host = await connectAs(bot, { env: { TM_CHAIN: chain } });
      const { state, reason } = await host.call('ask', { to: third.number, text: 'One hop too many' });
      return { reply: `${state} ${reason}` };
    }
    await server.worker(bot, { handler });
    expect((await me.ask(bot.number, 'Pass it on.', { maxHops: 1 })).reply).to.equal('failed chain_limit');
  });
});
