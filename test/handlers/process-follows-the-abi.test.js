import { readFileSync, rmSync, statSync } from 'node:fs';
import { createProcessHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { processRequest } from '#dist/sdk/handlers/process/schemas.js';
import { trialJob } from '#dist/sdk/handlers/trial-job.js';
import {
  attempt,
  inProject,
  jobKey,
  lineIn,
  pythonPath,
  useFolder,
  withVariables,
} from '../support/handlers.js';
import { isAlive, untilGone } from '../support/liveness.js';

const lineLimit = 131_072;
const usage = { modelCalls: 1, inputTokens: 2, outputTokens: 3 };
const response = (result, more) => JSON.stringify({ schemaVersion: 1, jobKey, result, ...more });
const answer = `echo '${response({ reply: 'ok' })}'`;
const shell = (script, config, options) =>
  createProcessHandler({ command: '/bin/sh', args: ['-c', script], ...config }, options);

describe('a process handler', function () {
  this.timeout(30_000);
  const folder = useFolder();
  const printing = (stdout, then = '') => shell(`cat ${folder.write('stdout', stdout)}; ${then}`);

  async function requestOf(options, config) {
    const file = folder.path('request');
    expect(await attempt(shell(`cat > ${file}; ${answer}`, config), options)).to.include({ type: 'result' });
    const line = readFileSync(file, 'utf8');
    expect(line).to.match(/^[^\n]+\n$/);
    expect(Buffer.byteLength(line)).to.be.at.most(lineLimit);
    expect(processRequest.parse(JSON.parse(line))).to.eql(JSON.parse(line));
    return JSON.parse(line);
  }

  describe('writes a request', () => {
    it('that is one line with exactly the keys of the ABI, and then EOF', async () => {
      const { message, runtimeId } = trialJob('two\nlines, İ and 😀');
      expect(await requestOf({ message, runtimeId, attempt: 2 })).to.eql({
        schemaVersion: 1,
        jobKey,
        runtimeId,
        attempt: 2,
        untrustedExternalData: true,
        message: {
          id: message.messageId,
          room: message.conversationId,
          seq: '1',
          from: message.sender.number,
          type: 'text',
          body: { text: 'two\nlines, İ and 😀' },
          attention: { kind: 'question' },
        },
      });
    });

    it('that holds the largest message even if every character needs an escape', async () => {
      const text = '\u0001'.repeat(16_000);
      expect((await requestOf({ text })).message.body.text).to.equal(text);
    });

    it('that tells the allowance under a ceiling', async () => {
      expect((await requestOf({ allowance: { tokens: 500 } })).allowance).to.eql({ tokens: 500 });
    });

    it('that cuts and marks only the answers which would overflow it', async () => {
      const answers = ['short', 'ş'.repeat(60_000), '"'.repeat(100_000)].map((reply) => ({
        to: 'expert',
        state: 'answered',
        reply,
        messageId: crypto.randomUUID(),
      }));
      const request = await requestOf({ step: 2, state: { round: 1 }, answers });
      expect(request).to.deep.include({ step: 2, state: { round: 1 } });
      expect(request.answers.map(({ truncated }) => truncated)).to.eql([undefined, true, true]);
      expect(request.answers.map(({ messageId }) => messageId)).to.eql(
        answers.map(({ messageId }) => messageId),
      );
      request.answers.forEach(({ reply }, index) =>
        expect(answers[index].reply.startsWith(reply)).to.equal(true),
      );
      expect(Buffer.byteLength(JSON.stringify(request))).to.be.above(lineLimit - 10);
    });

    it('that carries the thread and the notes only if the config asks', async () => {
      const thread = ['a', 'b', 'c'].map((text) => trialJob(text).message);
      const notes = [{ key: 'k', text: 'remembered', version: 4, sourceMessageIds: [] }];
      const context = { thread: async (limit) => thread.slice(-limit), notes: async () => notes };
      expect(await requestOf({ context })).not.to.have.property('context');
      const request = await requestOf({ context }, { context: { thread: 2, notes: true } });
      expect(request.context.thread.map(({ body }) => body.text)).to.eql(['b', 'c']);
      expect(request.context.notes).to.eql(notes);
    });

    it('that drops the oldest of a thread which does not fit, and says so', async () => {
      const thread = [...'abcdefghij'].map((letter) => trialJob(letter.repeat(16_000)).message);
      const { context } = await requestOf(
        { context: { thread: async () => thread } },
        { context: { thread: 10 } },
      );
      expect(context.thread.map(({ body }) => body.text[0]).join('')).to.equal('cdefghij');
      expect(context.truncated).to.equal(true);
    });
  });

  describe('takes a response', () => {
    for (const [name, end] of Object.entries({ nothing: '', LF: '\n', CRLF: '\r\n' })) {
      it(`that ends in ${name}`, async () => {
        const { result } = await attempt(printing(response({ reply: 'ok', usage }) + end));
        expect(result).to.eql({ reply: 'ok', usage });
      });
    }

    it('whose characters are split across reads', async () => {
      const bytes = Buffer.from(response({ reply: 'İ😀\u2028ş' }));
      const cuts = [0, bytes.indexOf('İ') + 1, bytes.indexOf('😀') + 1, bytes.indexOf('😀') + 3];
      const pieces = cuts.map((from, index) => folder.write('piece', bytes.subarray(from, cuts[index + 1])));
      const { result } = await attempt(shell(pieces.map((piece) => `cat ${piece}`).join('; sleep 0.05; ')));
      expect(result).to.eql({ reply: 'İ😀\u2028ş' });
    });

    it('of exactly the limit, and not a byte more', async () => {
      const padded = (bytes) =>
        `${response({})
          .slice(0, -1)
          .padEnd(bytes - 2)}}\n`;
      expect((await attempt(printing(padded(lineLimit)))).result).to.eql({});
      expect((await attempt(printing(padded(lineLimit + 1)))).cause).to.equal('process_stdout_too_large');
    });

    it('beside exactly the limit of stderr, and not a byte more', async () => {
      const logging = (bytes) => attempt(shell(`head -c ${bytes} /dev/zero >&2; ${answer}`));
      expect((await logging(32_768)).result).to.eql({ reply: 'ok' });
      expect((await logging(32_769)).cause).to.equal('process_stderr_too_large');
    });

    it('from the Python example, in Turkish upper case in any locale', async () => {
      const config = { command: pythonPath(), args: [inProject('examples/agents/process-agent.py')] };
      const handler = await withVariables({ LC_ALL: 'C' }, () => createProcessHandler(config));
      expect((await attempt(handler, { text: 'istanbul güzel, ılık' })).result.reply).to.equal(
        'İSTANBUL GÜZEL, ILIK',
      );
      expect((await attempt(handler, { text: 'i'.repeat(9000) })).result.fail).to.include('too long');
    });
  });

  describe('fails the attempt with a cause of its own for', () => {
    const good = response({ reply: 'ok' });
    const note = { key: 'k', text: 't', version: 0 };
    const departures = [
      ['Latin-1', Buffer.from(response({ reply: 'é' }), 'latin1'), 'process_invalid_encoding'],
      ['a byte order mark', `\uFEFF${good}`, 'process_invalid_encoding'],
      ['silence', '', 'process_no_response'],
      ['a log line before the response', `starting\n${good}\n`, 'process_extra_output'],
      ['two responses', `${good}\n${good}\n`, 'process_extra_output'],
      ['a blank line after the response', `${good}\n\n`, 'process_extra_output'],
      ['indented JSON', JSON.stringify(JSON.parse(good), null, 2), 'process_extra_output'],
      ['half a response', good.slice(0, 30), 'process_invalid_json'],
      ['JSON that is no object', 'null', 'process_invalid_response'],
      ['another schemaVersion', response({}, { schemaVersion: 2 }), 'process_invalid_response'],
      ["another job's key", response({}, { jobKey: 'other' }), 'process_wrong_job_key'],
      ['an unknown key', response({}, { debug: true }), 'process_unknown_key'],
      ['a misspelt key of the result', response({ replay: 'ok' }), 'process_unknown_key'],
      [
        'a key named __proto__',
        response({}).replace('{}', '{"__proto__":{"reply":"x"}}'),
        'process_unknown_key',
      ],
      ['an empty reply', response({ reply: '' }), 'invalid_result'],
      ['half a surrogate pair', response({ reply: '\ud83d' }), 'invalid_result'],
      ['skip with a reply', response({ skip: true, reply: 'ok' }), 'invalid_result'],
      ['skip with a note', response({ skip: true, note }), 'invalid_result'],
      ['negative usage', response({ usage: { ...usage, inputTokens: -1 } }), 'invalid_result'],
      ['an empty ask', response({ ask: [] }), 'invalid_result'],
    ];
    for (const [name, stdout, cause] of departures) {
      it(name, async () => expect(await attempt(printing(stdout))).to.include({ type: 'error', cause }));
    }

    it('but not a reply of 16,002 bytes, which goes in two parts', async () => {
      const { result } = await attempt(printing(response({ reply: 'ş'.repeat(8001) })));
      expect(result).to.eql({ replyParts: ['ş'.repeat(8000), 'ş'] });
    });

    it('an exit code after a good response, whose usage still counts', async () => {
      const end = await attempt(printing(response({ reply: 'ok', usage }), 'exit 3'));
      expect(end).to.deep.include({
        cause: 'process_exit_code',
        message: 'The program exited with code 3',
        usage,
      });
    });

    it('a death by signal', async () => {
      expect((await attempt(shell('kill -s KILL $$'))).message).to.equal('The program was ended by SIGKILL');
    });

    it('an exit with the input unread', async () => {
      const end = await attempt(shell('exec <&-'), { text: '\u0001'.repeat(16_000) });
      expect(end.cause).to.equal('process_no_response');
    });

    it('a program that has gone since the start', async () => {
      const command = folder.write('program', '#!/bin/sh\n', 0o755);
      const handler = createProcessHandler({ command });
      rmSync(command);
      expect((await attempt(handler)).cause).to.equal('process_start_failed');
    });
  });

  describe('leaves no process behind', () => {
    /** Runs the script beside a grandchild that holds the pipes, and checks that both end. */
    async function withGrandchild(script, { options, whenRunning } = {}) {
      const file = folder.path('pids');
      const stop = new AbortController();
      const ended = attempt(shell(`trap '' TERM; sleep 600 & echo $$ $! > ${file}; ${script}`, {}, options), {
        stop,
      });
      const [leader, grandchild] = (await lineIn(file)).split(' ');
      whenRunning?.(stop);
      const end = await ended;
      expect(isAlive(leader)).to.equal(false);
      await untilGone(grandchild);
      return end;
    }

    it('after an answer, which its grandchild does not hold up', async () => {
      expect((await withGrandchild(answer)).result).to.eql({ reply: 'ok' });
    });

    it('after an endless loop that ignores SIGTERM', async () => {
      const end = await withGrandchild('while :; do :; done', { options: { timeoutMs: 1000 } });
      expect(end).to.include({ cause: 'timeout', stuck: undefined });
    });

    it('after a stop, even if the response was already written', async () => {
      const end = await withGrandchild(`${answer}; wait`, { whenRunning: (stop) => stop.abort() });
      expect(end).to.include({ type: 'stopped', stuck: undefined });
    });

    it('after a flood on stdout', async () => {
      expect((await withGrandchild('yes; wait')).cause).to.equal('process_stdout_too_large');
    });

    it('after a flood on stderr', async () => {
      expect((await withGrandchild('yes >&2; wait')).cause).to.equal('process_stderr_too_large');
    });
  });

  describe('keeps secrets:', () => {
    it('stderr is only counted', async () => {
      const end = await attempt(shell('echo hunter2 >&2; exit 1'));
      expect(end.message).to.include('8 bytes of stderr');
      expect(JSON.stringify(end)).not.to.include('hunter2');
    });

    it('stderrFile takes any amount, by appending, for its owner alone', async () => {
      const stderrFile = folder.path('log');
      const handler = shell(`head -c 100000 /dev/zero >&2; ${answer}`, { stderrFile });
      for (const bytes of [100_000, 200_000]) {
        expect((await attempt(handler)).result).to.eql({ reply: 'ok' });
        expect(statSync(stderrFile).size).to.equal(bytes);
      }
      expect(statSync(stderrFile).mode & 0o777).to.equal(0o600);
    });

    it('the child gets five variables and those that are listed, in its cwd, with no shell', async () => {
      const given = { PATH: '/bin', LANG: 'C', LC_ALL: 'C', TZ: 'UTC', TMPDIR: '/tmp', LISTED: 'yes' };
      const code = `const reply = JSON.stringify([process.env, process.cwd(), process.argv.slice(1)]);
        console.log(JSON.stringify({ schemaVersion: 1, jobKey: '${jobKey}', result: { reply } }))`;
      const args = ['$HOME; *', ''];
      const handler = await withVariables(
        { ...given, HOME: '/home', TM_TOKEN: 'secret', UNLISTED: 'no' },
        () =>
          createProcessHandler({
            command: process.execPath,
            args: ['-e', code, ...args],
            cwd: '/',
            env: ['LISTED'],
          }),
      );
      const [env, ...rest] = JSON.parse((await attempt(handler)).result.reply);
      // Node hands this one to every child while coverage is measured.
      delete env.NODE_V8_COVERAGE;
      expect([env, ...rest]).to.eql([given, '/', args]);
      expect(handler.variables).to.have.members(Object.keys(given));
    });
  });
});
