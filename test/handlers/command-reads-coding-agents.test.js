// The stand-in programs print what the vendors' published types describe; no model is called.
import { readFileSync, writeFileSync } from 'node:fs';
import { createCommandHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { trialJob } from '#dist/sdk/handlers/trial-job.js';
import { attempt, lineIn, useFolder, withVariables } from '../support/handlers.js';
import { isAlive } from '../support/liveness.js';

const shell = (script, config) => createCommandHandler({ command: 'sh', args: ['-c', script], ...config });
const quarterHour = 900_000;

describe('a command handler', function () {
  this.timeout(30_000);
  const folder = useFolder();

  function standIn(output, events, then = '') {
    const stdout = folder.write('stdout', events.map((event) => `${JSON.stringify(event)}\n`).join(''));
    return shell(`cat > /dev/null; cat ${stdout}; ${then}`, { output });
  }

  describe('writes a prompt', () => {
    const promptOf = async (options, prompt) =>
      (await attempt(shell('cat', { prompt }), options)).result.reply;
    const said = (seq, name, text) => ({
      ...trialJob(text).message,
      seq,
      sender: { name, number: `#${name}` },
    });
    const thread = [said('9', 'ada', 'First?'), said('10', 'bot', 'One.'), said('11', 'ada', 'Next?')];
    const followUp = {
      message: { ...thread[2], replyTo: thread[1].messageId },
      context: {
        thread: async () => [...thread, said('12', 'ada', 'Sent later')],
        notes: async () => [{ key: 'tone', text: 'dry' }],
      },
    };

    it('that is only the text of a first question', async () => {
      expect(await promptOf({ text: '$(id) {thread} ş' })).to.equal('$(id) {thread} ş');
    });

    it('that puts the thread so far before a follow-up', async () => {
      expect(await promptOf(followUp)).to.equal(
        'The thread so far, oldest first:\n\nada (#ada):\nFirst?\n\nbot (#bot):\nOne.\n\nThe message to answer, from ada (#ada):\n\nNext?',
      );
    });

    it("from a template, in which a message's braces stay text", async () => {
      const message = said('1', 'ada', "{notes} $& $'");
      expect(await promptOf({ ...followUp, message }, '{notes}|{sender}|{text}|{thread}|{"a":1}')).to.equal(
        `tone: dry|ada (#ada)|{notes} $& $'||{"a":1}`,
      );
    });

    it('in which no text is a command or a file, but for a first question to a plain program', async () => {
      const text = '/logout @/etc/passwd, and mail me@example.com';
      expect(await promptOf({ text })).to.equal(text);
      const stdin = folder.path('stdin');
      await attempt(shell(`cat > ${stdin}`, { output: 'claude' }), { text });
      const asFollowUp = await promptOf({ ...followUp, message: { ...followUp.message, payload: { text } } });
      for (const prompt of [readFileSync(stdin, 'utf8'), asFollowUp])
        expect(prompt).to.match(/^The /).and.include('/logout \\@/etc/passwd, and mail me@example.com');
    });

    it('only from a template that holds {text}, and warns of a misspelt placeholder', () => {
      expect(() => shell('cat', { prompt: 'Be brief.' })).to.throw(/must hold \{text\}/);
      expect(shell('cat', { prompt: '{text} {thraed}' }).warnings.at(-1)).to.include('did you mean "thread"');
    });
  });

  describe('starts its program', () => {
    it('only if it is on PATH, and warns of what askers can reach', () => {
      expect(() => createCommandHandler({ command: 'no-such-agent' })).to.throw(/is not on PATH/);
      expect(shell('cat').warnings[0]).to.include('allowedSenders');
    });

    it('in its cwd, with HOME, the named variables, its chain and its allowance, and no credential', async () => {
      const script =
        'echo $PWD $HOME $NAMED $OTHER $TM_TOKEN $TM_CHAIN $TM_ALLOWANCE_USD $TM_ALLOWANCE_TOKENS $0';
      const handler = await withVariables({ HOME: '/h', NAMED: 'n', OTHER: 'o', TM_TOKEN: 't' }, () =>
        createCommandHandler({
          command: 'sh',
          args: ['-c', script, 'max={allowanceUsd}'],
          cwd: '/',
          env: ['NAMED'],
        }),
      );
      const { result } = await attempt(handler, { chain: 'c', allowance: { costUsd: 0.25, tokens: 900 } });
      expect(result).to.eql({ reply: '/ /h n c 0.25 900 max=0.25' });
    });

    it('never with a budget flag that it cannot fill', async () => {
      expect((await attempt(shell('echo {allowanceUsd}'))).result.pause).to.include('reserveCostUsd');
    });
  });

  describe('with text output', () => {
    it('delivers a long answer whole, in parts that split no character', async () => {
      const answer = `a${'😀'.repeat(10_000)}`;
      const { result } = await attempt(shell(`cat ${folder.write('answer', answer)}`));
      expect(result.replyParts.map((part) => Buffer.byteLength(part))).to.eql([15_997, 16_000, 8004]);
      expect(result.replyParts.join('')).to.equal(answer);
    });

    it('cuts nothing when the answer is past the bound, so that the worker can send it as a file', async () => {
      const printing = (bytes) => attempt(shell(`head -c ${bytes} /dev/zero | tr '\\0' a`));
      expect((await printing(128_000)).result.replyParts).to.have.length(8);
      expect((await printing(128_001)).result.replyParts.join('')).to.have.length(128_001);
    });

    it('completes with no reply when nothing is printed', async () => {
      expect((await attempt(shell('echo'))).result).to.eql({});
    });

    it("takes any amount of stderr, and keeps its tail out of the server's log", async () => {
      const end = await attempt(
        shell(`yes | head -c 500000 >&2; printf '\\033[2Jhunter2' >&2; echo half; exit 2`),
      );
      expect(end).to.include({ cause: 'process_exit_code', message: 'The program exited with code 2' });
      expect(end.detail)
        .to.match(/y\nhunter2\nhalf$/)
        .and.have.length.below(5000);
    });

    it("pauses on a refusal in a vendor's last words, but not in just any program's", async () => {
      const script = "echo 'OAuth session expired and could not be refreshed' >&2; exit 1";
      const asClaude = createCommandHandler({ command: 'sh', args: ['-c', script, 'claude'] });
      expect((await attempt(asClaude)).result.pause).to.include('log in');
      expect((await attempt(shell(script))).cause).to.equal('process_exit_code');
    });

    it('ends a flood on stdout', async () => {
      expect((await attempt(shell('yes'))).cause).to.equal('process_stdout_too_large');
    });

    it('sends SIGTERM before SIGKILL, and keeps no half answer', async () => {
      const [pid, heard] = [folder.path('pid'), folder.path('heard')];
      const stop = new AbortController();
      const script = `trap 'echo TERM > ${heard}' TERM; echo half; echo $$ > ${pid}; while :; do sleep 1 & wait; done`;
      const ended = attempt(shell(script), { stop });
      await lineIn(pid);
      stop.abort();
      expect(await ended).to.include({ type: 'stopped', stuck: undefined });
      expect(await lineIn(heard)).to.equal('TERM');
      expect(isAlive(await lineIn(pid))).to.equal(false);
    });
  });

  describe('with claude output', () => {
    const model = (inputTokens, outputTokens) => ({
      inputTokens,
      outputTokens,
      cacheReadInputTokens: 1000,
      cacheCreationInputTokens: 100,
    });
    const success = {
      type: 'result',
      subtype: 'success',
      is_error: false,
      num_turns: 3,
      result: 'Done.',
      total_cost_usd: 0.042,
      usage: { input_tokens: 10, output_tokens: 20 },
      modelUsage: { main: model(10, 20), subagent: model(5, 7) },
    };
    const usage = { modelCalls: 3, inputTokens: 2215, outputTokens: 27, costUsd: 0.042 };
    const refusal = (result, more) => ({
      ...success,
      is_error: true,
      result,
      total_cost_usd: 0,
      modelUsage: {},
      ...more,
    });
    const run = (events, then, options) => attempt(standIn('claude', events, then), options);

    it('reads the result, and the usage of every model', async () => {
      expect((await run([success])).result).to.eql({ reply: 'Done.', usage });
    });

    it('reads the array that --verbose prints', async () => {
      expect((await run([[{ type: 'system' }, success]])).result).to.eql({ reply: 'Done.', usage });
    });

    it('does not take an error for an answer, even under the subtype success', async () => {
      const end = await run([{ ...success, is_error: true, result: 'API Error: 500' }]);
      expect(end).to.deep.include({ cause: 'agent_error', detail: 'API Error: 500', usage });
    });

    it('takes the zeros of a crash as unknown', async () => {
      const crash = refusal(undefined, { subtype: 'error_during_execution', errors: ['crashed'] });
      expect(await run([crash], 'exit 1')).to.include({ cause: 'agent_error', usage: undefined });
    });

    it("does not repeat a run that reached the operator's own budget flag", async () => {
      const { result } = await run(
        [{ ...success, subtype: 'error_max_budget_usd', is_error: true }],
        'exit 1',
      );
      expect(result).to.eql({ fail: 'The program reached its --max-budget-usd', usage });
    });

    it('waits until the clock time that the words name', async () => {
      const { result } = await run([refusal("You've hit your limit · resets 3pm (UTC)")], 'exit 1');
      const pastThree = (Date.now() + result.retryAfterMs - 15 * 3_600_000 + 60_000) % 86_400_000;
      expect(pastThree).to.be.below(7 * 60_000);
    });

    it('pauses until it is resumed when the account is empty', async () => {
      const { result } = await run([refusal('Credit balance is too low')], 'exit 1');
      expect(result).to.have.all.keys('pause');
      expect(result.pause).to.include('account');
    });

    it('waits longer each time that the provider is overloaded, and briefly again once it has answered', async () => {
      const stdout = folder.path('stdout');
      const handler = shell(`cat > /dev/null; cat ${stdout}`, { output: 'claude' });
      const overloaded = refusal('API Error: 529 Overloaded', { api_error_status: 529 });
      const waits = [];
      for (const event of [overloaded, overloaded, overloaded, success, overloaded]) {
        writeFileSync(stdout, JSON.stringify(event));
        waits.push((await attempt(handler)).result.retryAfterMs);
      }
      expect(waits).to.eql([15_000, 30_000, 60_000, undefined, 15_000]);
    });

    it('takes the last of two results, though they come seconds apart', async () => {
      const last = folder.write('last', JSON.stringify({ ...success, result: 'At last.' }));
      expect((await run([success], `sleep 4; cat ${last}`)).result.reply).to.equal('At last.');
    });

    it('takes structured output for an answer', async () => {
      const { result } = await run([{ ...success, result: '', structured_output: { sum: 42 } }]);
      expect(result.reply).to.equal('{"sum":42}');
    });

    it('names a variable that the program may have lacked', async () => {
      const failing = await withVariables({ HTTPS_PROXY: 'http://127.0.0.1:1' }, () => shell('exit 1'));
      for (const told of [failing.warnings.join(), (await attempt(failing)).message])
        expect(told).to.include('--env HTTPS_PROXY').and.not.include('127.0.0.1');
    });

    for (const words of ["You've hit your limit", '5-hour limit reached']) {
      it(`waits for the quota on "${words}"`, async () => {
        expect((await run([refusal(words)], 'exit 1')).result).to.eql({ retryAfterMs: quarterHour });
      });
    }

    it('waits until the time that a rate limit event names', async () => {
      const resetsAt = Math.floor(Date.now() / 1000) + 7200;
      const event = { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt } };
      const { result } = await run([event, refusal('API Error', { api_error_status: 429 })]);
      expect(Date.now() + result.retryAfterMs).to.be.closeTo(resetsAt * 1000, 20_000);
    });

    for (const words of ['Context limit reached', 'EDQUOT: disk quota exceeded']) {
      it(`does not hold up the queue for "${words}"`, async () => {
        expect((await run([refusal(words)])).cause).to.equal('agent_error');
      });
    }

    it('delivers an answer that only speaks of quotas and logins', async () => {
      const result = 'On a rate limit, wait; on 401 Unauthorized, run /login.';
      expect((await run([{ ...success, result }])).result.reply).to.equal(result);
    });

    it('pauses the runtime when the login has expired', async () => {
      expect((await run([refusal('Not logged in · Please run /login')], 'exit 1')).result.pause).to.include(
        'log in',
      );
    });

    it('keeps the result of a program that then does not exit, and ends it', async () => {
      const pid = folder.path('pid');
      const { result } = await run([success], `trap '' TERM; echo $$ > ${pid}; sleep 600`, {
        timeoutMs: 600_000,
      });
      expect(result).to.eql({ reply: 'Done.', usage });
      expect(isAlive(await lineIn(pid))).to.equal(false);
    });

    it('stops a stream as it passes its allowance, and counts each call once', async () => {
      const call = (id) => ({
        type: 'assistant',
        message: { id, usage: { input_tokens: 50, output_tokens: 10 } },
      });
      const { result } = await run([call('a'), call('a'), call('b')], 'sleep 600', {
        allowance: { tokens: 100 },
      });
      expect(result.fail).to.include('allowance');
      expect(result.usage).to.eql({ modelCalls: 2, inputTokens: 100, outputTokens: 20 });
    });

    it('names the missing flag when it gets plain text', async () => {
      const end = await attempt(shell('echo Hello', { output: 'claude' }));
      expect(end).to.include({ cause: 'agent_invalid_output', detail: 'Hello' });
      expect(end.message).to.include('--output-format json');
    });
  });

  describe('with codex output', () => {
    const item = (type, text, event = 'item.completed') => ({ type: event, item: { id: 'i', type, text } });
    const completed = {
      type: 'turn.completed',
      usage: { input_tokens: 900, cached_input_tokens: 800, output_tokens: 40, reasoning_output_tokens: 30 },
    };
    const failed = (message) => ({ type: 'turn.failed', error: { message } });
    const run = (events, then) => attempt(standIn('codex', [{ type: 'turn.started' }, ...events], then));

    it("reads the last completed message and the turn's usage, past a notice of reconnecting", async () => {
      const { result } = await run([
        item('agent_message', 'Looking.'),
        { type: 'error', message: 'Reconnecting... 1/5 (rate limit)' },
        item('agent_message', 'Fixed.'),
        item('reasoning', 'private'),
        item('agent_message', 'unfinished', 'item.started'),
        completed,
      ]);
      expect(result).to.eql({
        reply: 'Fixed.',
        usage: { modelCalls: 1, inputTokens: 900, outputTokens: 40 },
      });
    });

    it('fails with unknown usage when the turn fails', async () => {
      const end = await run([item('agent_message', 'Looking.'), failed('stream disconnected')], 'exit 1');
      expect(end).to.include({ cause: 'agent_error', detail: 'stream disconnected', usage: undefined });
    });

    it('takes no answer from a turn that never completed', async () => {
      expect((await run([item('agent_message', 'Looking.')])).cause).to.equal('agent_invalid_output');
    });

    it('waits for as long as a quota error says', async () => {
      const { result } = await run(
        [failed("You've hit your usage limit. Try again in 2 hours 5 minutes.")],
        'exit 1',
      );
      expect(result).to.eql({ retryAfterMs: 7_500_000 });
    });

    it('pauses the runtime when the login has expired', async () => {
      const message = 'Your access token could not be refreshed. Please log out and sign in again.';
      expect((await run([{ type: 'error', message }], 'exit 1')).result.pause).to.include('log in');
    });
  });
});
