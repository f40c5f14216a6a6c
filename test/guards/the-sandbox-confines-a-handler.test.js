import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { isAllowed, isNearby, parseRule, readHost } from '#dist/sdk/sandbox/network/hosts.js';
import { ask, byHand } from '../support/by-hand.js';
import { tmScript, useCli } from '../support/cli.js';
import { needProgram } from '../support/programs.js';
import { planOf, policyOf } from '../support/projects.js';
import { providerKey, startProvider } from '../support/provider.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

// The question is a shell script, and its output is the answer.
let shell;
const secret = 'made-up-secret';

describe('a handler under --sandbox', function () {
  this.timeout(120_000);
  const server = useServer();
  const cli = useCli();
  let bwrap, me, bot, folder, site, visits, thread;

  before(async function () {
    bwrap = needProgram(this, 'bwrap');
    site = createServer((request, response) => response.end(`visit ${visits.push(request.url)}`));
    await once(site.listen(0, '127.0.0.1'), 'listening');
  });
  after(() => site?.close());
  beforeEach(async () => {
    ({ me, bot } = await server.pair());
    visits = [];
    thread = undefined;
    // Under `npm run coverage`, a confined Node would complain that it cannot write its counts.
    const script = 'unset NODE_V8_COVERAGE; exec sh 2>&1';
    shell = ['--prompt', cli.file('prompt.txt', '{text}'), '--command', '--', 'sh', '-c', script];
    folder = dirname(cli.file('home/project/notes.txt', 'notes\n'));
    cli.file('home/.ssh/key', secret);
    git('init', '--quiet');
    git('add', '.');
    git('commit', '--quiet', '--message', 'Begin');
  });

  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: folder,
    });

  function options({ uid, env } = {}) {
    const as =
      uid === undefined
        ? []
        : [bwrap, '--dev-bind', '/', '/', '--die-with-parent', '--unshare-user', '--uid', uid];
    const PATH = `${dirname(bwrap)}:${process.env.PATH}`;
    return {
      cwd: folder,
      env: { HOME: join(cli.home, 'home'), TM_EXEC_DIR: join(cli.home, 'run'), PATH, ...env },
      command: [...as, process.execPath, tmScript],
    };
  }
  const workerArgs = (flags) => [
    ...cli.profile('bot', bot),
    'worker',
    'run',
    'assistant',
    '--sandbox',
    ...flags,
  ];
  const serve = (flags, more) => cli.ready(workerArgs(flags), options(more));
  /** All of a test's scripts are one thread, unless `isNewThread`. */
  const run = async (script, { isNewThread } = {}) => {
    const replyTo = isNewThread ? undefined : thread;
    const { reply, state, messageId } = await me.ask(bot.number, `${script}\nexit 0`, { replyTo });
    thread ??= messageId;
    expect(state, JSON.stringify(await bot.runtimes.log('assistant'))).to.be.oneOf([
      'answered',
      'unanswered',
    ]);
    return reply ?? '';
  };
  const fetching = (url) =>
    `node --no-warnings -e 'fetch("${url}").then((r) => r.text(), () => "no way").then(console.log)'`;
  const brokenBubblewrap = () =>
    dirname(cli.file('broken/bwrap', '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1', 0o755));
  const siteUrl = () => `http://127.0.0.1:${site.address().port}`;

  for (const [who, uid] of [
    ['root', '0'],
    ['an ordinary user', '1000'],
  ])
    it(`has its folder and a lasting home, and nothing else of ${who}'s`, async () => {
      cli.file('home/project/tm.yaml', 'agents: {}\n');
      cli.file('home/project/.husky/pre-commit', 'true\n');
      git('config', 'core.hooksPath', '.husky/_');
      const { child } = await serve(shell, { uid });
      expect(await run('echo more >> notes.txt; echo kept > ~/memory; git log --format=%s')).to.equal(
        'Begin',
      );
      expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).to.equal('notes\nmore\n');
      expect(await run('cat ~/memory')).to.equal('kept');
      expect(await run('ls ~', { isNewThread: true })).to.equal('');

      const forbidden = [
        `cat ${cli.home}/home/.ssh/key`,
        `ls ${cli.configDir}/profiles`,
        `ls ${cli.home}/data`,
        'echo x > .git/hooks/pre-commit',
        'echo x >> .husky/pre-commit',
        'git config core.pager x',
        'git branch other',
        'mv .git moved',
        'echo x >> tm.yaml',
        `kill -0 ${child.pid}`,
      ];
      expect(
        await run(forbidden.map((line) => `(${line}) 2>/dev/null && echo "${line}"`).join('\n')),
      ).to.equal('');
      expect(await run(fetching(siteUrl()))).to.equal('no way');
      expect(await run(fetching(`${server.url}/v1/server`))).to.equal('no way');
      expect(visits).to.eql([]);
    });

  it("does not see tm's own folders where they lie inside its folder, and cannot move them into sight", async () => {
    const [TM_CONFIG_DIR, XDG_DATA_HOME] = [join(folder, 'own/config'), join(folder, 'data')];
    cli.file('home/project/own/config/config.yaml', `# ${secret}\n{}`);
    cli.file('home/project/data/terminal-message/rows', secret);
    const env = { TM_CONFIG_DIR, XDG_DATA_HOME, TM_TOKEN: bot.token, TM_SERVER: server.url };
    await cli.ready(['worker', 'run', 'assistant', '--sandbox', ...shell], options({ env }));
    await run('mv own moved; mv data moved; echo {} > own/config/config.yaml');
    expect(await run(`grep -rl ${secret} .; env | grep ${bot.token}`)).to.equal('');
    expect(readFileSync(join(TM_CONFIG_DIR, 'config.yaml'), 'utf8')).to.include(secret);
  });

  it('gains nothing by links that it leaves for the next job', async () => {
    rmSync(join(folder, '.git'), { recursive: true });
    const other = dirname(cli.file('home/other/.git/worktrees/w/gitdir', '/elsewhere/.git'));
    await serve(shell, { env: { PATH: `${folder}/bin:${options().env.PATH}` } });
    await run(`ln -s ${cli.home}/home/.ssh bin; ln -s ${cli.home}/home/.ssh/key tm.yaml; echo gitdir: ${other} > .git
      rm ~/.profile; ln -s ${cli.home}/home/.ssh/key ~/.profile`);
    expect(await run(`cat bin/key tm.yaml ${other}/gitdir 2>/dev/null`)).to.equal('');
    const planted = join(cli.home, 'home/.ssh');
    rmSync(join(folder, '.git'));
    await run(`mkdir .git; ln -s ${planted} .git/objects; ln -s ${planted}/key .git/HEAD`);
    expect(await run('cat .git/objects/key .git/HEAD 2>/dev/null')).to.equal('');
    expect(readFileSync(join(cli.home, 'home/.ssh/key'), 'utf8')).to.equal(secret);
  });

  it('reads what --allow-path names, reaches what --allow-host names, and is told how to allow a host', async () => {
    const shared = dirname(cli.file('home/shared/file', 'shared'));
    symlinkSync(shared, join(cli.home, 'link'));
    const { port } = site.address();
    await serve(['--allow-path', join(cli.home, 'link'), '--allow-host', `127.0.0.1:${port}`, ...shell]);
    expect(await run(`cat ${cli.home}/link/file; touch ${shared}/file`)).to.match(/^shared.*Read-only/);
    expect(await run(fetching(siteUrl()))).to.equal('visit 1');
    const viaProxy = (url) => `no_proxy= NO_PROXY= ${fetching(url)}`;
    expect(await run(viaProxy(siteUrl()))).to.equal('visit 2');
    const plain = `node --no-warnings -e 'require("http").get("${siteUrl()}/plain", (r) => r.pipe(process.stdout))'`;
    expect(await run(`no_proxy= NO_PROXY= ${plain}`)).to.equal('visit 3');

    const { messageId } = await ask(me, bot, viaProxy(server.url));
    const option = `--allow-host ${new URL(server.url).host}`;
    expect((await me.wait(messageId)).reply)
      .to.match(/^no way/)
      .and.include(option);
    const shown = [];
    for await (const event of me.progress(messageId)) shown.push(event);
    expect(JSON.stringify(shown)).to.include(option);
  });

  it("asks as its agent within the job's chain, and can do nothing to its own limits", async () => {
    const helper = await server.identity('Helper');
    await server.befriend(bot, helper);
    const queue = await byHand(helper);
    await serve(shell);
    const asking = run(`TM_CHAIN= node ${tmScript} ask Helper Hello; tm --profile bot runtimes pause assistant
      tm tokens create; tm schedules add Helper Again --cron '* * * * *'; echo $TM_TOKEN`);
    const job = await queue.claim();
    await queue.finish(job, { reply: 'Helped' });
    const answer = await asking;
    expect(answer).to.include('Helped');
    expect(answer.match(/from inside a job/g), answer).to.have.length(3);
    expect(
      await server.sql('SELECT DISTINCT chain_id FROM jobs WHERE sender_id = ANY($1)', [[me.id, bot.id]]),
    ).to.have.length(1);

    const token = /tm-attempt-\w+/.exec(answer)[0];
    expect(await run(`TM_TOKEN=${token} node ${tmScript} rooms list`)).to.include(
      "only this attempt's token",
    );
    expect(
      (
        await server
          .client(token)
          .rooms.list()
          .catch((error) => error)
      ).code,
    ).to.equal('unauthenticated');
    expect(readdirSync(join(cli.home, 'run'))).to.eql([]);
  });

  it('with --meter calls its model, and finds the key in no variable, file or process', async () => {
    const provider = await startProvider();
    cli.file('home/project/.env', `ANTHROPIC_API_KEY=${providerKey}\n`);
    try {
      await serve(['--meter', '--env', 'ANTHROPIC_API_KEY', ...shell], { env: provider.variables });
      const call = `fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", {method: "POST", body: \`{"model":"m","max_tokens":9}\`,
        headers: {"x-api-key": process.env.ANTHROPIC_API_KEY}}).then((r) => console.log(r.status))`;
      expect(await run(`node --no-warnings -e '${call}'; ${fetching(provider.url)}`)).to.equal('200\nno way');
      const places = `/proc/[0-9]*/environ /proc/[0-9]*/cmdline /tm /tmp . 2>/dev/null`;
      const search = (text) =>
        run(
          `echo ${text} | grep -rlsa -D skip -f - --exclude-dir=node_modules --exclude-dir=.tools --exclude-dir=dist ${places}`,
        );
      expect(await search('tm-meter-')).to.include('environ');
      expect(await search(providerKey)).to.equal('');
    } finally {
      provider.close();
    }
  });

  it('with --meter finds the key in no file of a worktree, an allowed path, PATH or its arguments', async () => {
    const holding = (name) => cli.file(`home/${name}`, `KEY=${providerKey}\n`);
    cli.file('home/project/.gitignore', '.env\nlocal/\n');
    cli.file('home/project/apps/web/index.js', '');
    git('add', '.');
    git('commit', '--quiet', '--message', 'Add an app');
    const files = [
      'project/apps/web/.env',
      'project/apps/web/local/a/keys.json',
      'docs/a/b',
      'bin/start',
      'named',
    ];
    const [, , , onPath, named] = files.map(holding);
    const flags = ['--meter', '--worktree', '--cwd', 'apps/web', '--copy', '.env', '--copy', 'local'];
    await serve([...flags, '--allow-path', join(cli.home, 'home/docs'), ...shell, named], {
      env: {
        ANTHROPIC_API_KEY: providerKey,
        ANTHROPIC_BASE_URL: siteUrl(),
        PATH: `${dirname(onPath)}:${options().env.PATH}`,
      },
    });
    const search = `echo ${providerKey} | grep -rlsa -f - ../.. ${cli.home}/home`;
    expect(await run(`${search}; ls .env local/a`)).to.equal('.env\n\nlocal/a:\nkeys.json');
  });

  it('with --meter finds no key that is put in its folder later, and has the provider fetch no address', async () => {
    const provider = await startProvider();
    try {
      await serve(['--meter', ...shell], { env: provider.variables });
      cli.file('home/project/config/local.json', providerKey);
      expect(await run(`grep -rls ${providerKey} .`)).to.equal('');
      const url = 'https://elsewhere.invalid/';
      const blocks = [
        { type: 'image', source: { type: 'url', url } },
        { type: 'input_file', file_url: url },
        { type: 'image_url', image_url: { url } },
        { fileData: { fileUri: url } },
        { type: 'input_image', image_url: 'data:image/png;base64,AA' },
      ];
      cli.file(
        'home/project/call.mjs',
        `for (const block of ${JSON.stringify(blocks)}) {
          const body = JSON.stringify({ model: 'm', max_tokens: 9, messages: [{ content: [block] }] });
          const request = { method: 'POST', body, headers: { 'x-api-key': process.env.ANTHROPIC_API_KEY } };
          console.log((await fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', request)).status);
        }`,
      );
      expect(await run('node --no-warnings call.mjs')).to.equal('400\n400\n400\n400\n200');
    } finally {
      provider.close();
    }
  });

  for (const flags of [[], ['--worktree']])
    it(`reads the branches, and not the credentials or the stash, of its repository ${flags}`, async () => {
      const remote = `https://me:${secret}@example.invalid/project.git`;
      git('remote', 'add', 'origin', remote);
      git('config', 'http.extraHeader', `Authorization: ${secret}`);
      git('config', `url.${remote}.insteadOf`, 'short:');
      git('tag', '--annotate', '--message', 'First', 'v1');
      cli.file('home/project/notes.txt', 'unfinished');
      git('stash', '--message', secret);
      git('pack-refs', '--all');
      cli.file('home/project/.git/FETCH_HEAD', remote);
      git('init', '--quiet', 'nested');
      git('-C', 'nested', 'remote', 'add', 'origin', remote);
      cli.file('home/project/.git/info/exclude', 'nested\n');
      git('init', '--quiet', '--bare', '.git/modules/lib/part');
      git('-C', '.git/modules/lib/part', 'remote', 'add', 'origin', remote);
      await serve([...flags, ...shell]);
      // As a pattern, since a worktree's branch is named after the question.
      const answer =
        await run(`grep -rls ${secret.replace('-', '.x*')} . ${folder}; git stash list; git rev-parse -q --verify stash
        git status --short; git log --all --format=%s; git describe; git remote get-url origin
        git -C ${folder}/.git/modules/lib/part remote`);
      expect(answer).to.equal('Begin\nv1\nhttps://example.invalid/project.git\norigin');
    });

  it('reads its attachments and fills its outbox, and as a --process returns no file from outside', async () => {
    const script = `
      import { readFileSync, writeFileSync, writeSync } from 'node:fs';
      const { files, jobKey, message } = JSON.parse(readFileSync(0));
      writeSync(3, '{"type":"note","text":"Working"}\\n');
      writeFileSync('copy.txt', readFileSync(files[0].path));
      const result = { reply: 'Done', files: [message.body.text] };
      console.log(JSON.stringify({ schemaVersion: 1, jobKey, result }));`;
    const config = {
      command: process.execPath,
      args: [cli.file('home/agent.mjs', script)],
      cwd: folder,
      progress: true,
    };
    const policy = cli.file('policy.json', '{"maxAttempts": 1}');
    const worker = await serve([
      '--policy',
      policy,
      '--process',
      cli.file('agent.json', JSON.stringify(config)),
    ]);
    const files = [cli.file('sent.txt', 'sent')];
    const copied = await me.ask(bot.number, join(folder, 'copy.txt'), { files });
    expect(
      copied.files?.map(({ name }) => name),
      JSON.stringify(worker.events.all),
    ).to.eql(['copy.txt']);
    symlinkSync(join(cli.home, 'home/.ssh/key'), join(folder, 'link'));
    expect((await me.ask(bot.number, join(folder, 'link'), { files })).state).to.equal('failed');
    await worker.stop();

    await serve(shell);
    const { files: returned } = await me.ask(bot.number, 'echo made > $TM_OUTBOX/made.txt');
    expect(returned.map(({ name }) => name)).to.eql(['made.txt']);
  });

  it("runs a project's checks confined, without the worker's other variables", async () => {
    const probe = `test -z "$WORKERS_OWN" && ! test -e ${cli.home}/home/.ssh/key && echo confined > checked`;
    cli.file('config/config.yaml', JSON.stringify({ checks: { probe: { command: ['sh', '-c', probe] } } }));
    const done = JSON.stringify({ task: { status: 'done', evidence: 'Seen to.' } });
    const flags = [
      '--policy',
      cli.file('policy.json', JSON.stringify(policyOf())),
      '--command',
      '--',
      'echo',
      done,
    ];
    const { events } = await serve(flags, { env: { WORKERS_OWN: secret } });
    await me.projects.open(bot.number, 'Work', { plan: planOf({ check: 'probe' }) });
    expect((await events.seen('completed')).check).to.eql({ name: 'probe', passed: true });
    expect(readFileSync(join(folder, 'checked'), 'utf8')).to.equal('confined\n');
  });

  it('with --worktree has only its own, and runs the setup confined', async () => {
    const setup = `cat ${cli.home}/home/.ssh/key > from-setup 2>/dev/null; echo ran >> from-setup`;
    await serve(['--worktree', '--setup', setup, ...shell]);
    const forbidden = [`cat ${folder}/notes.txt`, 'git branch other', 'echo x > .git', `ls ${cli.configDir}`];
    const answer = await run(`cat from-setup; echo new > new.txt; git status --short new.txt
      ${forbidden.map((line) => `(${line}) 2>/dev/null && echo "${line}"`).join('\n')}`);
    expect(answer).to.equal('ran\n?? new.txt');
    expect(String(git('log', '--all', '--name-only'))).to.include('new.txt');
  });

  it('leaves nothing running when its worker is killed', async () => {
    const worker = await serve(shell);
    await ask(me, bot, `setsid flock lock sh -c ': > started; sleep 600' & wait`);
    await until(() => existsSync(join(folder, 'started')));
    await worker.stop('SIGKILL');
    execFileSync('flock', ['--timeout', '30', join(folder, 'lock'), 'true']);
  });

  it('does not start where it cannot be set up, or with an option that is not understood', async () => {
    const touch = ['--command', '--', '/bin/sh', '-c', ': > ran'];
    for (const [flags, env, words] of [
      [[], { PATH: join(cli.home, 'nowhere') }, 'no bwrap'],
      [[], { PATH: brokenBubblewrap() }, 'No permissions'],
      [[], { HOME: folder }, 'holds your home folder'],
      [['--allow-path', 'missing'], {}, 'does not exist'],
      [['--allow-path', cli.configDir], {}, 'tokens and data'],
      [['--allow-host', 'https://example.invalid/x'], {}, 'Give a host alone'],
    ])
      expect((await cli.failure(workerArgs([...flags, ...touch]), options({ env }))).message).to.include(
        words,
      );
    expect(await server.sql('SELECT FROM runtimes WHERE agent_id = $1', [bot.id])).to.eql([]);
  });

  it('is turned on by the wizard where it can work, as the meter is, and kept where it is asked for', async () => {
    const claude = cli.file('bin/claude', '#!/bin/sh\necho 9.0.0\n', 0o755);
    const init = async (name, flags, bin) => {
      const env = { PATH: `${dirname(claude)}:${bin}`, ANTHROPIC_API_KEY: providerKey };
      const args = ['--server', server.url, '--profile', name, 'init', '--name', name, ...flags];
      const { stdout, stderr } = await cli.run(args, options({ env }));
      return stdout + stderr;
    };
    expect(await init('both', ['--agent', 'claude'], dirname(bwrap)))
      .to.include(' --meter --sandbox\n')
      .and.include('sandbox is on');
    expect(await init('one', ['--agent', 'claude'], brokenBubblewrap()))
      .to.include(' --meter\n')
      .and.match(/sandbox is OFF.*No permissions/);
    const asked = '--meter --allow-search --sandbox --allow-host example.invalid -- /bin/cat';
    expect(await init('asked', ['--command', ...asked.split(' ')], dirname(bwrap))).to.include(asked);
  });

  it('is tried by tm doctor, as the meter is', async () => {
    const findings = async (env) => {
      const { checks } = await cli.json([...cli.profile('bot', bot), 'doctor'], options({ env }));
      return Object.fromEntries(checks.map(({ check, status, detail }) => [check, `${status}: ${detail}`]));
    };
    const working = await findings({ PATH: dirname(bwrap), GEMINI_API_KEY: providerKey });
    expect(working.sandbox).to.match(/^ok: A confined program ran/);
    expect(working.meter).to.match(/^ok: --meter can hold the key of .*gemini/);
    expect((await findings({ PATH: brokenBubblewrap() })).sandbox).to.match(/^warning: .*No permissions/);
  });
});

describe('a rule for a host', () => {
  it('allows that host and no look-alike', () => {
    const rules = ['Example.COM', '*.example.org', 'example.net:8443'].map(parseRule);
    const allows = (host) => isAllowed(rules, readHost(host) ?? { name: '' });
    for (const host of ['example.com:443', 'EXAMPLE.com.:80', 'a.b.example.org:443', 'example.net:8443'])
      expect(allows(host), host).to.equal(true);
    const others = 'example.com:22 a.example.com:443 badexample.org:443 example.org:443 example.net:443';
    for (const host of [...others.split(' '), 'example.com@a.invalid:443', 'a.invalid#.example.org:443'])
      expect(allows(host), host).to.equal(false);
    for (const rule of ['*', '*.com', '', 'a b', 'localhost', 'a.invalid:0', 'a.invalid/24'])
      expect(() => parseRule(rule), rule).to.throw('--allow-host');
  });

  it('never lets a name lead to this machine', () => {
    for (const address of ['127.0.0.2', '0.0.0.0', '::1', '::ffff:127.0.0.1', 'fe80::1'])
      expect(isNearby(address), address).to.equal(true);
    expect(isNearby('2001:db8::1')).to.equal(false);
  });
});
