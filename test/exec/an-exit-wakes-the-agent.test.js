import { expect } from 'chai';
import {
  TerminalMessage,
  createCommandHandler,
  createProcessHandler,
  createThreadHandler,
} from '@terminal-message/sdk';
import { tmScript, useCli } from '../support/cli.js';
import { heldCommand, startSession } from '../support/exec.js';
import { done, planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const builder = `
  export async function handle({ message, event, tools, context }) {
    if (!event) {
      const { status } = await tools.exec({ command: message.payload.text, yieldMs: 20 });
      return { reply: status };
    }
    const { output } = await tools.process({ action: 'log', sessionId: event.sessionId });
    const thread = await context.thread(10);
    return { reply: JSON.stringify({ output, exitCode: event.exitCode, earlier: thread.length }) };
  }`;

describe("a background command's exit", () => {
  const server = useServer();
  let me, bot, room, agents;
  // Before the CLI's own clean-up, which removes the folder that held commands look in.
  afterEach(async () => {
    await server.stopWorkers();
    for (const agent of agents) {
      await agent.tools.shutdown();
      agent.disconnect();
    }
  });
  const cli = useCli();
  beforeEach(async () => {
    agents = [];
    ({ me, bot, room } = await server.pair());
  });

  function agentWith(exec = {}, token = bot.token) {
    const settings = JSON.stringify({ tools: { exec: { enabled: true, ...exec } } });
    const config = cli.file(`settings-${agents.length}.yaml`, settings);
    agents.push(new TerminalMessage({ server: server.url, token, config }));
    return agents.at(-1);
  }
  const events = async () => (await bot.getHistory(bot.id)).messages.map(({ payload }) => payload);
  const replyAfter = (answer) =>
    until(async () => (await me.getThread(room, answer.messageId, { after: '2' })).messages[0]);

  for (const serverIs of ['up', 'down']) {
    it(`wakes a restarted worker once and is answered in the first thread, with the server ${serverIs}`, async () => {
      const agent = agentWith();
      const flags = [...cli.profile('bot', bot), '--config', agent.local.config];
      const run = [...flags, 'worker', 'run', 'assistant', '--handler', cli.file('builder.mjs', builder)];
      const build = heldCommand(cli.home, { code: 3 });
      const first = await cli.ready(run);
      const answer = await me.ask(bot.number, build.command);
      expect(answer.reply).to.equal('running');
      await first.stop('SIGKILL');

      if (serverIs === 'down') await server.stop('api');
      build.release();
      await until(async () => (await agent.tools.process({ action: 'list' })).sessions[0].endedAt);
      if (serverIs === 'down') await server.start('api');

      await cli.ready(run);
      const reply = await replyAfter(answer);
      expect(reply).to.include({ replyTo: answer.messageId });
      expect(JSON.parse(reply.payload.text)).to.deep.equal({ output: 'built', exitCode: 3, earlier: 2 });
      expect(await events()).to.have.length(1);
      const log = await bot.runtimes.log('assistant');
      expect(log.map(({ kind, state, attempts }) => [kind, state, attempts])).to.deep.equal([
        ['event', 'completed', 1],
        ['message', 'completed', 1],
      ]);
      expect((await me.status(answer.messageId)).chain.calls).to.equal(2);
    });
  }

  it('wakes another runtime only if that has the trigger "events"', async () => {
    const handler = () => ({});
    const deaf = await server.worker(bot, { name: 'deaf', handler });
    const keen = await server.worker(bot, { name: 'keen', handler, policy: { triggers: ['events'] } });
    await agentWith().tools.exec({ command: 'false', background: true });
    await keen.events.seen('completed');
    await until(async () => (await server.sql('SELECT FROM scan_requests')).length === 0);
    expect(await bot.runtimes.log(deaf.runtimeId)).to.deep.equal([]);
  });

  it("waits for the runtime's budget, and ends with its chain's calls", async () => {
    async function handler({ tools }) {
      await tools.exec({ command: 'false', background: true });
      return {};
    }
    await server.worker(agentWith(), { handler, policy: { maxCallsPerHour: 2 } });
    // Clear of the hour's end, at which the budget would be renewed.
    await server.setClock(Math.ceil(Date.now() / 3_600_000) * 3_600_000);
    try {
      await me.send(bot.number, 'Go on for ever.', { kind: 'question', maxCalls: 3 });
      await until(async () => {
        const { reason, jobs } = await bot.runtimes.inspect('assistant');
        return reason === 'budget' && jobs.queued === 1 && jobs.completed === 2;
      });
      await server.advanceClock(3_600_000);
      await until(async () => (await bot.runtimes.inspect('assistant')).jobs.failed === 1);
      expect((await bot.runtimes.stats('assistant')).claims).to.equal(3);
    } finally {
      await server.setClock();
    }
  });

  it('is not announced if the agent saw it, caused it, or was told nothing by it', async () => {
    const { tools } = agentWith();
    await tools.exec({ command: 'echo foreground; false' });
    await (await startSession(tools, 'sleep 600')).act('kill');
    await (await startSession(tools, 'true')).endsUnseen();
    await (await startSession(agentWith({ notifyOnExit: false }).tools, 'false')).endsUnseen();
    // While the server is away, the poll is sure to come before the notice.
    await server.stop('api');
    await (await startSession(tools, 'echo seen')).ends();
    await server.start('api');

    const { sessionId } = await startSession(agentWith({ notifyOnExitEmptySuccess: true }).tools, 'true');
    await bot.inbox({ waitMs: 30_000 });
    await tools.shutdown();
    const text = `The command "true" (session ${sessionId}) exited with code 0.`;
    expect(await events()).to.deep.equal([
      { kind: 'exit', sessionId, name: 'true', status: 'completed', exitCode: 0, text },
    ]);
  });

  it('takes output to the server only with notifyTailChars, and tells of a timeout', async () => {
    await startSession(agentWith().tools, 'printf "a secret"; sleep 600', { timeout: 0.3 });
    await bot.inbox({ waitMs: 30_000 });
    await startSession(agentWith({ notifyTailChars: 5 }).tools, String.raw`printf 'a secret\0ğ😀\n'`);
    const [timedOut, tailed] = await until(async () => (await events())[1] && events());
    expect(timedOut).to.include({ status: 'failed', reason: 'timeout', signal: 'SIGTERM' });
    expect(JSON.stringify(timedOut)).not.to.include('secret');
    expect(tailed.tail).to.equal('\uFFFDğ😀\n');
  });

  it("is stored once, in the caller's own room, and wakes nobody else's runtime", async () => {
    let chain;
    await server.worker(bot, { handler: (job) => ((chain = job.chain), {}) });
    await me.ask(bot.number, 'Hello');
    const exit = { sessionId: 'abc', name: 'make', status: 'failed', exitCode: 2, chain };
    const posted = await me.connection.call('exits.post', exit);
    expect(posted).to.include({ conversationId: me.id, type: 'event' });
    expect(posted.payload).not.to.have.property('origin');
    expect((await me.connection.call('exits.post', exit)).messageId).to.equal(posted.messageId);
    await refusal(me.connection.call('exits.post', { ...exit, room }), 'invalid_request');
    await refusal(me.send(bot.number, 'exit', { type: 'event' }), 'invalid_request');
    expect(await events()).to.deep.equal([]);
  });

  it('reaches the inbox, and starts no job, after its question was cancelled', async () => {
    const build = heldCommand(cli.home);
    async function handler({ tools, message, signal }) {
      await tools.exec({ command: build.command, background: true });
      await me.cancel(message.messageId);
      await until(() => signal.aborted);
    }
    const worker = await server.worker(agentWith(), { handler });
    await me.send(bot.number, 'Build it.', { kind: 'question' });
    await worker.events.seen('cancelled');
    build.release();
    await until(async () => (await events()).length > 0);
    await until(async () => (await server.sql('SELECT FROM scan_requests')).length === 0);
    expect(await bot.runtimes.log('assistant')).to.have.length(1);
  });

  it("wakes the runtime from a project's turn, and leaves the request to the receipt", async () => {
    const reports = async () =>
      (await me.getHistory(room)).messages.filter(({ payload }) => payload.text === 'It exited with 7.');
    async function handler({ event, tools }) {
      if (event) return { reply: `It exited with ${event.exitCode}.` };
      await tools.exec({ command: 'exit 7', background: true });
      await until(async () => (await reports()).length > 0);
      return done();
    }
    await server.worker(agentWith(), { handler, policy: policyOf({}, { concurrency: 2 }) });
    // The first worker is held by the turn.
    await server.worker(agentWith(), { handler });
    const { id, messageId } = await me.projects.open(bot.number, 'Build it.', { plan: planOf({}) });

    const [report] = await until(async () => (await reports())[0] && reports());
    expect(report).to.deep.include({ replyTo: messageId, attention: { kind: 'information' } });
    expect(await me.projects.wait(id)).to.include({ stopReason: 'complete', turns: 1 });
    expect((await me.status(messageId)).reply).to.match(/^Receipt/);
  });

  describe('from a program that calls tm', () => {
    const tm = () => {
      cli.profile('bot', bot);
      return `TM_CONFIG_DIR=${cli.configDir} ${process.execPath} ${tmScript}`;
    };

    it('wakes a coding agent, whose prompt then has the thread', async () => {
      const script = `prompt=$(cat)
        if [ "$prompt" = 'Build it.' ]; then ${tm()} exec --background -- false >/dev/null; echo Started.; else echo "$prompt"; fi`;
      const handler = createCommandHandler({ command: 'sh', args: ['-c', script] });
      await server.worker(agentWith({ enabled: false }), { handler });
      const { text } = (await replyAfter(await me.ask(bot.number, 'Build it.'))).payload;
      expect(text).to.match(/Build it\.[^]*Started\.[^]*The command "false" .* exited with code 1\./);
    });

    it('wakes a process handler', async () => {
      const program = `
        const { jobKey, event } = JSON.parse(require('fs').readFileSync(0));
        const input = '{"tool":"exec","command":"exit 7","background":true}';
        if (!event) require('child_process').execSync(${JSON.stringify(`${tm()} tool`)}, { input });
        console.log(JSON.stringify({ schemaVersion: 1, jobKey, result: { reply: String(event?.exitCode) } }));`;
      const handler = createProcessHandler({ command: process.execPath, args: ['-e', program] });
      await server.worker(agentWith(), { handler });
      expect((await replyAfter(await me.ask(bot.number, 'Build it.'))).payload.text).to.equal('7');
    });
  });

  describe('the tools of a handler', () => {
    it('are absent unless the local config offers them', async () => {
      const module = cli.file('has.mjs', 'export const handle = (job) => ({ reply: typeof job.tools });');
      for (const handler of [(job) => ({ reply: typeof job.tools }), await createThreadHandler(module)]) {
        const worker = await server.worker(agentWith({ enabled: false }), { handler });
        expect((await me.ask(bot.number, 'Any tools?')).reply).to.equal('undefined');
        await worker.stop();
      }
    });

    it("cross into a module's thread with their schemas, error codes and signals", async () => {
      const module = `
        export async function handle({ tools }) {
          const names = (await tools.definitions()).map(({ name }) => name);
          const refused = await tools.call({ tool: 'process', action: 'poll', sessionId: 'x' }).catch((e) => e.code);
          const signal = AbortSignal.timeout(200);
          const stopped = await tools.exec({ command: 'sleep 600', yieldMs: 600_000 }, { signal }).catch((e) => e.name);
          return { reply: [names, refused, stopped].join() };
        }`;
      await server.worker(agentWith(), { handler: await createThreadHandler(cli.file('tools.mjs', module)) });
      expect((await me.ask(bot.number, 'Go.')).reply).to.equal('exec,process,session_not_found,TimeoutError');
    });
  });
});
