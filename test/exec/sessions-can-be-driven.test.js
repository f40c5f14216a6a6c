import { expect } from 'chai';
import { startSession, useExecHost } from '../support/exec.js';
import { refusal } from '../support/waiting.js';
import { untilGone } from '../support/liveness.js';

describe('process', () => {
  const place = useExecHost();
  const start = (command, parameters) => startSession(place.tools, command, parameters);
  const codeOf = async (promise) => (await refusal(promise)).code;

  describe('on pipes', () => {
    it('writes and pastes to stdin, and polls only what is new', async () => {
      const session = await start('cat');
      await session.act('write', { data: 'one\n' });
      await session.sees(/^one\n$/);
      expect(await session.act('poll')).to.deep.equal({ status: 'running', output: '' });
      await session.act('paste', { text: 'two\n' });
      await session.act('write', { eof: true });
      expect(await session.ends()).to.deep.equal({ status: 'completed', exitCode: 0, output: 'two\n' });
      expect(await session.act('log')).to.deep.equal({ output: 'one\ntwo\n', offset: 0, totalLines: 2 });
      expect(await codeOf(session.act('write', { data: 'late' }))).to.equal('session_ended');
    });

    it('lists, kills, clears and removes', async () => {
      const [first, second] = [await start('sleep 600'), await start('sleep 601')];
      const listed = async ({ sessionId }) =>
        (await place.tools.process({ action: 'list' })).sessions.find(
          (session) => session.sessionId === sessionId,
        );
      expect(await listed(first)).to.include({ name: 'sleep 600', status: 'running', pty: false });
      expect(await codeOf(first.act('clear'))).to.equal('session_running');
      expect(await first.act('kill')).to.include({ status: 'failed', reason: 'killed', signal: 'SIGTERM' });
      expect(await listed(first)).to.include({ status: 'failed', reason: 'killed' });
      await first.act('clear');
      expect(await codeOf(first.act('poll'))).to.equal('session_not_found');

      const { pid } = await listed(second);
      await second.act('remove');
      expect(await listed(second)).to.equal(undefined);
      await untilGone(pid);
    });

    it('refuses the actions that need a terminal', async () => {
      const session = await start('cat');
      expect(await codeOf(session.act('submit'))).to.equal('pty_required');
      expect(await codeOf(session.act('send-keys', { keys: ['Up'] }))).to.equal('pty_required');
    });

    it('counts the unpolled output that it dropped, which log still has', async () => {
      const session = await startSession(place.toolsWith({ pendingMaxOutputChars: 10 }), 'seq 1000');
      await session.endsUnseen();
      expect(await session.act('poll')).to.include({ output: '\n999\n1000\n', dropped: 3883 });
      expect(await session.act('log', { offset: 0, limit: 2 })).to.include({
        output: '1\n2\n',
        totalLines: 1000,
      });
    });

    it('keeps for the next poll what a cancelled one would have taken', async () => {
      const { sessionId, act, sees } = await start('cat');
      await refusal(
        place.tools.process(
          { action: 'poll', sessionId, waitMs: 600_000 },
          { signal: AbortSignal.timeout(100) },
        ),
      );
      await act('write', { data: 'kept\n' });
      await sees(/kept/);
    });
  });

  for (const pty of [false, true]) {
    it(`refuses more input for a program that reads none, ${pty ? 'on a terminal' : 'on pipes'}`, async () => {
      const session = await start(`${pty ? 'stty raw -echo;' : ''} echo ready; sleep 600`, { pty });
      await session.sees(/ready/);
      const flood = async () => {
        for (let writes = 0; writes < 8; writes += 1)
          await session.act('write', { data: 'x'.repeat(1_000_000) });
      };
      expect(await codeOf(flood())).to.equal('input_refused');
      expect(await session.act('kill')).to.include({ reason: 'killed' });
    });
  }

  describe('on a terminal', () => {
    it("drives Python's REPL by paste, submit and send-keys, and interrupts it with C-c", async () => {
      const python = await start('python3 -q', {
        pty: true,
        env: { PYTHON_BASIC_REPL: '1', HOME: place.root },
      });
      await python.sees(/>>> $/);
      await python.act('paste', { text: 'print(6 * 7, "ğ".upper())' });
      await python.act('submit');
      await python.sees(/42 Ğ\r\n.*>>> $/s);
      await python.act('send-keys', { keys: ['Up', 'Enter'] });
      await python.sees(/42 Ğ\r\n.*>>> $/s);
      await python.act('send-keys', {
        literal: 'while True: print("spin" * 2); __import__("time").sleep(0.1)',
        keys: ['Enter', 'Enter'],
      });
      await python.sees(/spinspin/);
      await python.act('send-keys', { keys: ['C-c'] });
      await python.sees(/KeyboardInterrupt.*>>> $/s);
      await python.act('send-keys', { literal: 'exit(7)', hex: '0d' });
      expect(await python.ends()).to.include({ status: 'failed', exitCode: 7 });
    });

    it('sends the exact bytes, with arrows in the cursor mode that the program chose', async () => {
      const session = await start(`stty raw -echo; printf '\\033[?1hready'; head -c 19 | od -An -tx1 -w32`, {
        pty: true,
      });
      await session.sees(/ready/);
      await session.act('send-keys', { hex: ['0xff', '00'], keys: ['Up'] });
      await session.act('paste', { text: 'a' });
      await session.act('paste', { text: 'b', bracketed: false });
      expect((await session.ends()).output.trim()).to.equal(
        'ff 00 1b 4f 41 1b 5b 32 30 30 7e 61 1b 5b 32 30 31 7e 62',
      );
    });

    it('waits in no pager, unless the call asks for one', async () => {
      const paged = `git -c core.pager='echo PAGED; cat' --paginate var GIT_PAGER`;
      const outputOf = async (env) => (await (await start(paged, { pty: true, env })).ends()).output.trim();
      expect(await outputOf()).to.equal('cat');
      expect(await outputOf({ GIT_PAGER: 'tr a-z A-Z' })).to.equal('TR A-Z A-Z');
    });

    it('refuses a paste that would end its own brackets', async () => {
      const session = await start('cat', { pty: true });
      expect((await refusal(session.act('paste', { text: '\x1b[201~ls\r' }))).message).to.include(
        'bracketed',
      );
    });

    it('ends the input with eof, also in the middle of a line', async () => {
      const session = await start('wc -c', { pty: true });
      await session.act('write', { data: 'abc', eof: true });
      expect((await session.ends()).output).to.match(/3\r\n$/);
    });

    it('delivers all that a program printed just before its exit, and its signal', async () => {
      const { output, signal } = await place.tools.exec({
        command: 'test -t 0 && seq 20000; kill -INT $$',
        pty: true,
      });
      expect(output).to.equal(Array.from({ length: 20_000 }, (_, index) => `${index + 1}\r\n`).join(''));
      expect(signal).to.equal('SIGINT');
    });

    it("ends an interactive shell's jobs with it", async () => {
      const shell = await start('bash --norc -i', { pty: true, env: { HISTFILE: '' } });
      await shell.act('write', { data: 'sleep 600 & echo "job=$!"\n' });
      const [, job] = await shell.sees(/job=(\d+)/);
      await shell.act('kill');
      await untilGone(job);
    });
  });
});
