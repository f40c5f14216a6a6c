import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { expect } from 'chai';
import { builtins } from '@terminal-message/sdk';
import { ask, textsOf } from '../support/by-hand.js';
import { tmScript, useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { keys, openTerminal } from '../support/terminal.js';

describe('the command line', () => {
  const server = useServer();
  const cli = useCli();
  let me, bot, room, asMe, asBot;

  beforeEach(async () => {
    ({ me, bot, room } = await server.pair());
    [asMe, asBot] = [cli.profile('me', me), cli.profile('bot', bot)];
  });

  const shell = (script) =>
    promisify(execFile)(
      'bash',
      ['-o', 'pipefail', '-c', `tm() { "${process.execPath}" "${tmScript}" "$@"; }; ${script}`],
      { env: cli.environment(), maxBuffer: 1e7 },
    );

  it('prints a message in each of its three modes, with global flags on either side', async () => {
    const text = 'red\u001b[31m \u009b2J\n#9  2030-01-01 00:00  Somebody else';
    const sent = await cli.json(['send', bot.number, text, '--ask', ...asMe]);
    expect(sent).to.have.keys(
      'messageId',
      'conversationId',
      'seq',
      'sender',
      'type',
      'payload',
      'attention',
      'createdAt',
    );
    const [plain, json, compact] = await Promise.all(
      [[], ['--json'], ['--compact']].map((mode) => cli.run([...asBot, 'history', 'Me', ...mode])),
    );
    expect(plain.stdout).to.match(
      new RegExp(`^#1  [\\d :-]+  Me \\(${me.number}\\) asks\n  red \n  #9 .*\n$`),
    );
    expect(json.stdout).to.not.include('\u009b');
    expect(JSON.parse(json.stdout)).to.eql({ messages: [sent], next: null });
    const short = {
      id: sent.messageId,
      room,
      seq: '1',
      from: me.number,
      type: 'text',
      body: { text },
      attention: { kind: 'question' },
    };
    expect(JSON.parse(compact.stdout)).to.eql({ messages: [short] });
  });

  it('gives bad input one clear line and its exit code, and stores nothing', async () => {
    const closed = createServer();
    await once(closed.listen(0, '127.0.0.1'), 'listening');
    const nowhere = `http://127.0.0.1:${closed.address().port}`;
    closed.close();
    const worker = [...asBot, 'worker', 'run', 'a'];
    const policy = (name, text) => [...worker, '--builtin', 'echo', '--policy', cli.file(name, text)];
    const cases = [
      [[...asMe, 'send', '1234567890', 'hi'], 2, 'invalid_number', 'check digit'],
      [[...asMe, 'send', '1234567897', 'hi'], 1, 'contact_required', 'tm contacts request 1234567897'],
      [[...asMe, 'send', bot.number], 2, 'usage', '--stdin'],
      [[...asMe, 'send', bot.number, 'hi', '--ask', '--info'], 2, 'usage', '--info'],
      [[...asMe, 'send', bot.number, 'hi', '--deadline', '1h'], 2, 'usage', '--ask'],
      [[...asMe, 'send', bot.number, 'hi', '--ask', '--deadline', '2030-01-01T09:00'], 2, 'usage', 'zone'],
      [
        [...asMe, 'projects', 'open', bot.number, '--stdin'],
        2,
        'invalid_text',
        'UTF-8',
        { input: Buffer.from([0xfc]) },
      ],
      [
        [...asMe, 'send', bot.number, '--stdin', '--at', '1h'],
        2,
        'usage',
        '16000',
        { input: 'x'.repeat(1e6) },
      ],
      [[...asMe, 'send', bot.number, 'two', 'words'], 2, 'usage', 'quotes'],
      [[...asMe, 'contacts'], 2, 'usage', 'command is missing'],
      [[...asMe, 'status', '12'], 2, 'usage', 'room and its number'],
      [[...asMe, 'histroy'], 2, 'usage', 'history'],
      [[...asMe, 'history', room, '--limit', '101'], 2, 'invalid_request', 'limit'],
      [worker, 2, 'usage', '--builtin'],
      [['worker', 'try', '--builtin', 'echo', '--handler-timeout', '0', 'hi'], 2, 'usage', 'above 0'],
      [
        policy('p.json', '{\n"maxCallPerHour": 5}'),
        2,
        'invalid_policy',
        'line 2: unknown key "maxCallPerHour" (did you mean "maxCallsPerHour"?)',
      ],
      [policy('p.yaml', 'maxAttempts: 1\nconcurrency: many'), 2, 'invalid_policy', 'line 2: concurrency'],
      [['--profile', 'nobody', 'whoami'], 4, 'profile_not_found', 'bot, me'],
      [['whoami'], 4, 'unauthenticated', 'revoked', { env: { TM_TOKEN: 'tm_wrong', TM_SERVER: server.url } }],
      [['--server', nowhere, 'init', '--name', 'X'], 1, 'server_unreachable', 'tm serve'],
      [[...asMe, '--server', nowhere, 'whoami'], 2, 'usage', 'sent nowhere else'],
    ];
    for (const [args, exit, code, cause, options] of cases) {
      const failure = await cli.failure(args, options);
      expect(failure, failure.message).to.include({ exit, code });
      expect(failure.message).to.include(cause);
    }
    expect((await cli.run([...asMe, 'send', '1234567890', 'hi'])).stderr).to.match(
      /^Error: .*\[invalid_number\]\n$/,
    );
    expect([(await me.getHistory(room)).messages, await bot.runtimes.list()]).to.eql([[], []]);
  });

  it('reads a policy as people save it, and lets configure have its own --version', async () => {
    const worker = await cli.ready([
      ...asBot,
      'worker',
      'run',
      'a',
      '--builtin',
      'echo',
      '--policy',
      cli.file('p.json', '\uFEFF{\r\n"concurrency": 2\r\n}\r\n'),
    ]);
    const yaml = cli.file('P.YML', `\uFEFF# who\r\nconcurrency: 3\r\nallowedSenders: [${me.number}]\r\n`);
    const runtime = await cli.json([
      ...asBot,
      'runtimes',
      'configure',
      worker.runtimeId,
      '--version',
      '1',
      '--policy',
      yaml,
    ]);
    expect(runtime).to.include({ version: 2, workers: 1 });
    expect(runtime.policy).to.deep.include({ concurrency: 3, allowedSenders: [me.number] });
    expect((await cli.run(['--version'])).stdout).to.match(/^\d+\.\d+\.\d+\n$/);
  });

  it('sends stdin byte for byte with a token alone, and warns of a deadline that has passed', async () => {
    const env = { TM_TOKEN: me.token, TM_SERVER: server.url };
    const { code, stderr } = await cli.run(
      ['send', bot.number, '--stdin', '--ask', '--deadline', '2020-01-01T03:00+03:00'],
      { env, input: ' two\r\nlines\n' },
    );
    expect([code, stderr]).to.eql([
      0,
      'Warning: The deadline has passed. The question is stored, already expired.\n',
    ]);
    const [message] = (await bot.getHistory(room)).messages;
    expect([message.payload.text, message.attention.deadline]).to.eql([
      ' two\r\nlines\n',
      '2020-01-01T00:00:00.000Z',
    ]);
  });

  it('gives a slow pipe all of a large page, and marks none as read for a reader that has left', async () => {
    for (let n = 0; n < 40; n++) await me.send(bot.number, 'line\n'.repeat(3200));
    const { stdout } = await shell('tm --profile bot --json history Me --limit 100 | dd bs=512 status=none');
    expect(JSON.parse(stdout).messages).to.have.length(40);
    expect((await shell('tm --profile bot inbox --limit 100 --ack | head -1')).stderr).to.equal('');
    expect((await bot.inbox({ limit: 100 })).messages).to.have.length(40);
    await cli.run([...asBot, 'inbox', '--limit', '39', '--ack']);
    expect((await bot.inbox()).messages.map(({ seq }) => seq)).to.eql(['40']);
  });

  it('exits 3 while a question waits, 0 with only its answer, and 1 on any other end', async () => {
    const waiting = await cli.run([...asMe, 'ask', 'Bot', 'hello', '--timeout', '0']);
    const [{ messageId }] = (await bot.getHistory(room)).messages;
    expect(waiting).to.include({ code: 3, stdout: '' });
    expect(waiting.stderr).to.include('no_worker').and.include(`tm --profile me wait ${messageId}`);
    await cli.run([...asBot, 'send', me.number, '--reply', '1', 'by hand']);
    expect(await cli.run([...asMe, 'wait', messageId])).to.include({
      code: 0,
      stdout: 'by hand\n',
      stderr: '',
    });

    const second = await ask(me, bot);
    expect(await cli.json([...asMe, 'cancel', second.messageId])).to.include({ state: 'cancelled' });
    const ended = await cli.run([...asMe, '--json', 'wait', second.messageId]);
    expect([ended.code, JSON.parse(ended.stdout).state]).to.eql([1, 'cancelled']);
  });

  it('shows on a terminal why a question waits, and on Ctrl-C how to wait again', async () => {
    const terminal = openTerminal(process.execPath, [tmScript, ...asMe, 'ask', bot.number, 'hello'], {
      env: cli.environment(),
    });
    await terminal.answer('no worker is connected', keys.interrupt);
    await terminal.shows('tm --profile me wait ');
    expect(await terminal.exited).to.equal(130);
  });

  it('ends a worker with 4 when its token is revoked', async () => {
    const { id, token } = await bot.tokens.create();
    const worker = await cli.ready(['worker', 'run', 'a', '--builtin', 'echo'], {
      env: { TM_TOKEN: token, TM_SERVER: server.url },
    });
    await cli.json([...asBot, 'tokens', 'revoke', id]);
    expect(await worker.ended).to.include({ code: 4 });
  });

  it('lets a handler finish on SIGTERM, and hands its job back on SIGINT or after the grace', async () => {
    const module = cli.file(
      'waits.mjs',
      `
      import { existsSync } from 'node:fs';
      import { setTimeout } from 'node:timers/promises';
      export async function handle() {
        while (!existsSync('go')) await setTimeout(10);
        return { reply: 'done' };
      }`,
    );
    const command = [
      ...asBot,
      'worker',
      'run',
      'a',
      '--handler',
      module,
      '--policy',
      cli.file('p.yaml', 'maxAttempts: 1'),
    ];
    const { messageId } = await ask(me, bot);
    for (const [signal, flags, end] of [
      ['SIGINT', [], 'handed_back'],
      ['SIGTERM', ['--grace', '10ms'], 'handed_back'],
      ['SIGTERM', [], 'completed'],
    ]) {
      const worker = await cli.ready([...command, ...flags]);
      await worker.events.seen('claimed');
      const ended = worker.stop(signal);
      if (end === 'completed') cli.file('go', '');
      expect(await ended).to.include({ code: 0 });
      expect(worker.events.all.map(({ event }) => event)).to.eql(['ready', 'claimed', end, 'stopped']);
    }
    expect(await me.status(messageId)).to.include({ reply: 'done' });
  });

  it('streams new messages as NDJSON', async () => {
    const watch = await cli.ready([...asBot, 'watch']);
    const message = await me.send(bot.number, 'news');
    expect(await watch.events.seen('message')).to.eql({ event: 'message', message });
    expect(await watch.stop()).to.include({ code: 0 });
  });

  it('tells people what each command did', async () => {
    await server.worker(bot, { handler: builtins.echo });
    const { messageId } = await me.ask(bot.number, 'hello');
    const other = await server.identity('Other');
    await other.contacts.request(me.number);
    const told = [
      [asMe, 'whoami', me.number],
      [asMe, 'contacts list', `tm --profile me contacts accept ${other.number}`],
      [asMe, `contacts accept ${other.number.replace(/.{5}/, '$& ')}`, 'is your contact'],
      [asMe, `rooms create team --member ${bot.number}`, `Bot (${bot.number})`],
      [asMe, `rooms add team ${other.number}`, 'Other'],
      [asMe, `send team hi --ask --mention ${other.number}`, 'tm --profile me wait'],
      [asBot, 'inbox', 'tm --profile bot send team --reply 1'],
      [asBot, 'ack team 1', 'Read up to #1'],
      [asBot, 'rooms leave team', 'left'],
      [asMe, 'rooms list', 'team'],
      [asMe, 'thread Bot 2 --limit 1', 'More: tm --profile me thread Bot 2 --after 1'],
      [asMe, 'message Bot 1', messageId],
      [asMe, 'status bot 1', 'answered\n  hello\n1 handler call'],
      [asMe, 'tokens create --scopes read --expires 30d', 'tm_'],
      [asMe, 'tokens list', 'in use here'],
      [asBot, 'runtimes list', 'of 60'],
      [asBot, 'runtimes inspect assistant', '1 completed'],
      [asBot, 'runtimes stats assistant', 'Attempts started'],
      [asBot, 'runtimes log assistant', messageId],
      [asBot, 'runtimes pause assistant', 'paused'],
      [asBot, 'runtimes retry assistant --all', '0 dead letters'],
      [asBot, `runtimes note assistant Me tone --version 0 --text brief --sources ${messageId}`, 'version 1'],
      [asBot, 'runtimes notes assistant Me', 'tone  (version 1)\n  brief'],
      [asBot, 'runtimes note-delete assistant Me tone --version 1', 'Deleted'],
    ];
    for (const [profile, line, expected] of told) {
      const { stdout, stderr } = await cli.run([...profile, ...line.split(' ')]);
      expect(stdout, `${line}: ${stderr}`).to.include(expected);
    }
    expect(textsOf(await other.getHistory('team'))).to.eql(['hi']);
  });

  it('completes commands, flags, choices and safe names in bash', async () => {
    await server.befriend(me, await server.identity('B$(touch x)'));
    const tab = async (line) => {
      const words = line.split(' ').map((word) => `'${word}'`);
      const { stdout } = await shell(
        `source <(tm completion bash); COMP_WORDS=(${words.join(' ')}); COMP_CWORD=${words.length - 1}; _tm; echo "\${COMPREPLY[*]}"`,
      );
      return stdout.trim();
    };
    const lines = [
      'tm runt',
      'tm --json runtimes re',
      'tm worker run a --fr',
      'tm worker run a --from ',
      'tm --profile ',
      'tm --profile me ask B',
    ];
    expect(await Promise.all(lines.map(tab))).to.eql([
      'runtimes',
      'resume retry',
      '--from',
      'beginning now',
      'bot me',
      'Bot',
    ]);
  });
});
