import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCommandHandler, createProcessHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { useCli } from '../support/cli.js';
import { acpExampleAgent, inProject, lineIn } from '../support/handlers.js';
import { isAlive, untilGone } from '../support/liveness.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('a worker', () => {
  const server = useServer();
  const cli = useCli();
  let me, bot, room;
  beforeEach(async () => ({ me, bot, room } = await server.pair()));

  const runArgs = (...flags) => [...cli.profile('bot', bot), 'worker', 'run', 'assistant', ...flags];
  const start = (...flags) => cli.ready(runArgs(...flags));
  const send = (text = 'hello') => me.send(bot.number, text, { kind: 'question' });
  const shellConfig = (script) =>
    cli.file('process.json', JSON.stringify({ command: '/bin/sh', args: ['-c', script] }));
  const once = () => ['--policy', cli.file('once.json', '{"maxAttempts": 1}')];

  it("answers through the ACP SDK's own example agent, whose edit it refuses", async () => {
    await start('--acp', '--', process.execPath, acpExampleAgent);
    expect((await me.ask(bot.number, 'Tidy up')).reply).to.match(
      /^I understand .* I'll skip the configuration update\.\n\nThe agent was not allowed to edit .* \(--allow edit would allow that\)\.$/,
    );
  });

  it("commits a module's note with its reply, and reads it back for the next job", async () => {
    await start('--handler', inProject('examples/agents/message-handler.mjs'));
    await me.ask(bot.number, 'one two');
    expect((await me.ask(bot.number, 'three')).reply).to.equal('Words: 1. In this room so far: 3.');
  });

  it('keeps what a module prints off its stdout, and outlives an endless loop', async () => {
    const code = `export function handle({ message }) {
      console.log('printed');
      while (message.payload.text === 'loop');
      return { reply: 'ok' };
    }`;
    const worker = await start('--handler', cli.file('handler.mjs', code));
    const looping = await send('loop');
    await until(() => worker.printed.stderr.includes('printed'));
    await me.cancel(looping.messageId);
    expect((await me.ask(bot.number, 'next')).reply).to.equal('ok');
    const { code: exit, stdout, stderr } = await worker.stop();
    expect(exit).to.equal(0);
    expect(stdout).not.to.include('printed');
    expect(stderr).to.include('{"printed":"printed\\n"}');
  });

  it('ends with handler_did_not_stop, without waiting for a thread that is stuck', async () => {
    const [running, pipe] = [join(cli.home, 'running'), join(cli.home, 'pipe')];
    execFileSync('mkfifo', [pipe]);
    const code = `import { execSync } from 'node:child_process';
      export const handle = () => execSync('echo > ${running}; cat ${pipe}', { stdio: 'ignore' });`;
    const worker = await start('--handler', cli.file('handler.mjs', code));
    const { messageId } = await send();
    await lineIn(running);
    await me.cancel(messageId);
    const ended = await worker.ended;
    writeFileSync(pipe, 'released');
    expect(ended.stderr).to.include('handler_did_not_stop');
    expect(ended).to.include(process.execve ? { code: 1 } : { signal: 'SIGKILL' });
  });

  it("takes a process's whole group with it when it is killed with SIGKILL", async () => {
    const file = join(cli.home, 'pids');
    const worker = await start('--process', shellConfig(`sleep 600 & echo $$ $! > ${file}; wait`));
    await send();
    const pids = (await lineIn(file)).split(' ');
    expect(pids.map(isAlive)).to.eql([true, true]);
    await worker.stop('SIGKILL');
    await untilGone(...pids);
  });

  it("logs a process's cause, and shows its stderr to nobody", async () => {
    const worker = await start('--process', shellConfig('echo hunter2 >&2; exit 3'), ...once());
    expect((await me.ask(bot.number, 'hello')).state).to.equal('failed');
    const log = JSON.stringify(await bot.runtimes.log('assistant'));
    expect(log).to.include('process_exit_code').and.not.include('hunter2');
    expect(JSON.stringify(await worker.stop())).not.to.include('hunter2');
  });

  it("shows a command's stderr on its own stderr alone, after a warning of what askers reach", async () => {
    const worker = await start(...once(), '--command', '--', 'sh', '-c', 'echo hunter2 >&2; exit 3');
    await send();
    expect(await worker.events.seen('failed')).to.include({ cause: 'process_exit_code' });
    const { stdout, stderr } = await worker.stop();
    expect(stderr).to.match(/allowedSenders[^]*hunter2/);
    expect(stdout + JSON.stringify(await bot.runtimes.log('assistant'))).not.to.include('hunter2');
  });

  it('registers nothing for a handler that cannot run', async () => {
    for (const flags of [
      ['--handler', cli.file('empty.mjs', '')],
      ['--process', cli.file('missing.json', '{"command": "/no/such/program"}')],
      ['--command', '--', 'no-such-agent'],
    ]) {
      expect(await cli.failure(runArgs(...flags))).to.include({ exit: 2, code: 'invalid_config' });
    }
    expect(await bot.runtimes.list()).to.eql([]);
  });

  describe('with a real thread of messages', () => {
    const command = (script, config) =>
      createCommandHandler({ command: 'sh', args: ['-c', script], ...config });

    it('gives a command the thread before a follow-up', async () => {
      await server.worker(bot, { handler: command('cat') });
      const { replyMessageId } = await me.ask(bot.number, 'First?');
      const { reply } = await me.ask(bot.number, 'Next?', { replyTo: replyMessageId });
      expect(reply).to.match(/Me \(\d+\):\nFirst\?\n\nBot \(\d+\):\nFirst\?\n\n.*\n\nNext\?$/);
    });

    it('gives a process the thread and the notes with their versions', async () => {
      const file = join(cli.home, 'request');
      const config = {
        command: '/bin/sh',
        args: ['-c', `cat > ${file}`],
        context: { thread: 5, notes: true },
      };
      await server.worker(bot, { handler: createProcessHandler(config), policy: { maxAttempts: 1 } });
      await bot.runtimes.writeNote('assistant', room, { key: 'tone', text: 'dry', version: 0 });
      const earlier = await me.send(bot.number, 'Background');
      await me.ask(bot.number, 'Well?', { replyTo: earlier.messageId });
      const line = await lineIn(file);
      const { thread, notes } = JSON.parse(line).context;
      expect(thread.map(({ body }) => body.text)).to.eql(['Background', 'Well?']);
      expect(notes).to.eql([{ key: 'tone', text: 'dry', version: 1, sourceMessageIds: [] }]);
      expect(line).not.to.include(bot.token);
    });

    it('stores a long answer as consecutive replies, which the asker gets whole', async () => {
      const answer = 'ş line\n'.repeat(5000).trim();
      await server.worker(bot, { handler: command(`cat ${cli.file('answer', answer)}`) });
      expect((await me.ask(bot.number, 'Everything, please')).reply).to.equal(answer);
      expect((await me.getHistory(room)).messages).to.have.length(4);
    });

    for (const [name, words] of [
      ['a quota', "You've hit your limit"],
      ['an expired login', 'OAuth token has expired · Please run /login'],
    ]) {
      it(`holds the queue on ${name}, and loses no job to it`, async () => {
        const print = (is_error, result) =>
          cli.file('stdout', JSON.stringify({ type: 'result', subtype: 'success', is_error, result }));
        const handler = command(`cat ${print(true, words)}`, { output: 'claude' });
        const { events } = await server.worker(bot, { handler, policy: { maxAttempts: 1 } });
        const questions = [await send(), await send()];
        await events.seen('paused');
        await until(async () => (await me.status(questions[1].messageId)).reason === 'paused');
        expect(events.named('claimed')).to.have.length(1);

        print(false, 'Back');
        await bot.runtimes.resume('assistant');
        for (const { messageId } of questions) expect((await me.wait(messageId)).reply).to.equal('Back');
      });
    }
  });
});
