import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { TmError, createThreadHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { attempt, inProject, lineIn, useFolder, withVariables } from '../support/handlers.js';

describe('a thread handler', function () {
  this.timeout(60_000);
  const folder = useFolder();
  const handling = (body, options) =>
    createThreadHandler(
      folder.write('handler.mjs', `import fs from 'node:fs'; export async function handle(job) { ${body} }`),
      options,
    );

  /** Stops the job once the module has written a line to the file that `bodyFor` is given. */
  async function stopWhenRunning(bodyFor) {
    const running = folder.path('running');
    const stop = new AbortController();
    const ended = attempt(await handling(bodyFor(running)), { stop });
    await lineIn(running);
    stop.abort();
    return ended;
  }

  it('runs the example, which reads notes through the worker', async () => {
    const handler = await createThreadHandler(inProject('examples/agents/message-handler.mjs'));
    const context = { notes: async () => [{ key: 'total', text: '5', version: 3 }] };
    const { result } = await attempt(handler, { text: 'two words', context });
    expect(result.reply).to.equal('Words: 2. In this room so far: 7.');
    expect(result.note).to.include({ key: 'total', text: '7', version: 3 });
  });

  it('takes a CommonJS module, at a path that is no valid URL', async () => {
    const file = folder.write('a #1 100%.js', `module.exports = { handle: () => ({ reply: 'ok' }) };`);
    expect((await attempt(await createThreadHandler(file))).result).to.eql({ reply: 'ok' });
  });

  it('starts each job afresh', async () => {
    const handler = await handling(
      'globalThis.n = (globalThis.n ?? 0) + 1; return { reply: `${globalThis.n}` }',
    );
    expect([(await attempt(handler)).result.reply, (await attempt(handler)).result.reply]).to.eql(['1', '1']);
  });

  it("hands the module a refused context read with the server's code", async () => {
    const handler = await handling('return job.context.thread(1).catch((error) => ({ reply: error.code }))');
    const context = { thread: () => Promise.reject(new TmError('unauthenticated', 'revoked')) };
    expect((await attempt(handler, { context })).result).to.eql({ reply: 'unauthenticated' });
  });

  const refusals = [
    ['a missing file', () => folder.path('missing.mjs'), /no such file/],
    ['another language', () => folder.write('agent.py', ''), /use --process/],
    [
      'a missing export',
      () => folder.write('a.mjs', 'export default () => ({})'),
      /no function named "handle"/,
    ],
    ['a syntax error', () => folder.write('a.mjs', 'export function ('), /node shows the line/],
    ['a missing import', () => folder.write('a.mjs', 'import "absent-package"'), /absent-package/],
  ];
  for (const [name, file, message] of refusals) {
    it(`is refused at the start for ${name}`, async () => {
      const error = await createThreadHandler(file()).catch((error) => error);
      expect(error.code).to.equal('invalid_config');
      expect(error.message).to.match(message);
    });
  }

  const faults = [
    ['a throw', `throw new Error('broken')`, 'handler_error'],
    ['a throw in a timer', `await new Promise(() => setTimeout(() => { throw null }))`, 'handler_error'],
    ['process.exit', 'process.exit(0)', 'thread_exited'],
    ['no result', '', 'invalid_result'],
    ['a result that is not data', 'return { reply: () => {} }', 'invalid_result'],
    [
      'a full heap',
      'const all = []; for (;;) all.push(new Array(100_000).fill(all.length))',
      'thread_out_of_memory',
    ],
  ];
  for (const [name, body, cause] of faults) {
    it(`fails one attempt for ${name}, and serves the next`, async () => {
      const handler = await handling(`if (job.attempt > 1) return { reply: 'ok' }; ${body}`);
      expect(await attempt(handler)).to.include({ type: 'error', cause, stuck: undefined });
      expect((await attempt(handler, { attempt: 2 })).result).to.eql({ reply: 'ok' });
    });
  }

  it("keeps a HandlerError's cause and usage", async () => {
    const usage = { modelCalls: 1, inputTokens: 2, outputTokens: 3 };
    const handler = await handling(`
      const { HandlerError } = await import('${import.meta.resolve('#dist/sdk/worker/handler.js')}');
      throw new HandlerError('model_refused', 'no', { usage: ${JSON.stringify(usage)} })`);
    expect(await attempt(handler)).to.deep.include({ cause: 'model_refused', message: 'no', usage });
  });

  it('ends an endless loop at the timeout', async () => {
    const end = await attempt(await handling('for (;;);'), { timeoutMs: 300 });
    expect(end).to.include({ cause: 'timeout', stuck: undefined });
  });

  it('is gone, with its timers, before its result is reported', async () => {
    const file = folder.write('ticks', '');
    await attempt(await handling(`setInterval(() => fs.appendFileSync('${file}', '.'), 1); return {}`));
    const ticks = readFileSync(file, 'utf8');
    await sleep(50);
    expect(readFileSync(file, 'utf8')).to.equal(ticks);
  });

  it("fires the module's signal on a stop", async () => {
    const heard = folder.path('heard');
    const end = await stopWhenRunning(
      (running) => `
      job.signal.onabort = () => fs.writeFileSync('${heard}', 'abort\\n');
      await new Promise(() => fs.writeFileSync('${running}', '\\n'))`,
    );
    expect(end).to.include({ type: 'stopped' });
    expect(await lineIn(heard)).to.equal('abort');
  });

  it('reports handler_did_not_stop for a thread that is stuck in a native call', async () => {
    const pipe = folder.path('pipe');
    execFileSync('mkfifo', [pipe]);
    const { stuck } = await stopWhenRunning(
      (running) => `(await import('node:child_process')).execSync('echo > ${running}; cat ${pipe}')`,
    );
    writeFileSync(pipe, 'released');
    expect(stuck.code).to.equal('handler_did_not_stop');
  });

  it('hands all that the module prints to its listener', async () => {
    let printed = '';
    const handler = await handling(`console.log('a'); console.log('b'); console.error('c'); return {}`, {
      onPrint: (chunk) => (printed += chunk),
    });
    await attempt(handler);
    expect(printed.trim().split('\n')).to.have.members(['a', 'b', 'c']);
  });

  it('has the environment without the credentials', async () => {
    const handler = await handling('return { reply: Object.keys(process.env).join() }');
    const { result } = await withVariables({ TM_TOKEN: 's', DATABASE_URL: 's', MODEL_KEY: 'k' }, () =>
      attempt(handler),
    );
    expect(result.reply.split(','))
      .to.include('MODEL_KEY')
      .and.not.include('TM_TOKEN')
      .and.not.include('DATABASE_URL');
  });
});
