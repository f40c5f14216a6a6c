import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parseChanges } from '#dist/cli/input/policy-changes.js';
import { parseInvitation } from '#dist/shared/contract/invitation-link.js';
import { loadSettings } from '#dist/shared/platform/settings.js';
import { ask } from '../support/by-hand.js';
import { tmScript, useCli } from '../support/cli.js';
import { ownedAgent } from '../support/owners.js';
import { useServer } from '../support/server.js';
import { keys, openTerminal } from '../support/terminal.js';
import { until } from '../support/waiting.js';

describe('an owner at the command line', () => {
  const server = useServer({ leaseSeconds: 600, registrationKey: 'only the operator has it' });
  const [cli, theirs] = [useCli(), useCli()];
  let me;
  beforeEach(async () => cli.profile('me', (me = await server.identity('Me', 'human'))));

  it('creates an agent, runs the printed command, steers it and deletes it, with no number to copy', async () => {
    const { workerCommand } = await cli.json(['agents', 'create', 'My Coder']);
    expect(workerCommand).to.equal("tm --profile my-coder worker run 'My Coder' --builtin echo");
    await cli.ready(['--profile', 'my-coder', 'worker', 'run', 'My Coder', '--builtin', 'echo']);
    expect(await me.ask('My Coder', 'Hello')).to.include({ reply: 'Hello' });
    const { policy } = await cli.json([
      'runtimes',
      'set',
      'my coder',
      'maxCallsPerHour=1',
      'triggers=direct,questions',
    ]);
    expect(policy).to.deep.include({ maxCallsPerHour: 1, triggers: ['direct', 'questions'] });
    expect((await cli.run(['runtimes', 'list'])).stdout).to.match(
      /^My Coder +1 .*not ready: .*maxCallsPerHour: 1 of 1/m,
    );
    const raise = ['--profile', 'my-coder', 'runtimes', 'set', 'My Coder', 'maxCallsPerHour=9'];
    expect(await cli.failure(raise)).to.include({ code: 'owner_required' });
    expect(await cli.failure(['agents', 'create', 'My Coder'])).to.include({ code: 'agent_exists' });
    await cli.json(['agents', 'delete', 'My Coder']);
    expect(await me.usage()).to.deep.include({ rows: [] });
    expect([await cli.json(['ps']), readdirSync(join(cli.configDir, 'profiles'))]).to.eql([[], ['me.json']]);
  });

  it("adopts an agent by its profile, and sends no other server's token", async () => {
    const bot = await server.identity('Bot');
    cli.profile('far', { ...bot, connection: { server: 'http://127.0.0.1:1' } });
    cli.profile('bot', bot);
    const adopt = ['--profile', 'me', 'agents', 'adopt'];
    expect((await cli.failure([...adopt, 'far'])).message).to.include('its token is sent nowhere else');
    expect(await cli.json([...adopt, 'bot'])).to.include({ number: bot.number });
  });

  it('invites a colleague, whose one command gives them the agent', async () => {
    const { bot, queue } = await ownedAgent(server, me);
    const { stdout: link, stderr } = await cli.run(['invite', 'coder']);
    expect(stderr).to.match(/Only this machine can open the link.*--public-url/);
    theirs.profile('taken', me);
    const joining = ['join', link, '--name', 'Deniz'];
    expect(await theirs.failure(['--profile', 'taken', ...joining])).to.include({ code: 'profile_exists' });
    expect((await theirs.run(joining)).stdout).to.include("tm --profile deniz ask coder 'Hello'");
    await theirs.json(['--profile', 'deniz', 'send', 'coder', 'Hello', '--ask']);
    expect((await queue.claim()).facts.message.sender.name).to.equal('Deniz');
    expect((await theirs.failure(joining)).message).to.include('Ask its sender for a new one');
    const contacts = await cli.json(['contacts', 'list', '--for', bot.number]);
    expect(contacts.map(({ name }) => name)).to.eql(['Me', 'Deniz']);
  });

  it("puts the server's public address into its links", async () => {
    await me.agents.create('coder');
    const { url } = await server.start('api', { publicUrl: 'https://tm.example.com/team/' });
    cli.profile('me', { ...me, connection: { server: url } });
    const invitation = await cli.run(['invite', 'coder']);
    expect(invitation.stdout).to.match(/^https:\/\/tm\.example\.com\/team\/#invite=[\w-]{43}\n$/);
    expect(invitation.stderr).to.not.include('Only this machine');
    expect((await cli.json(['console'])).url).to.match(/^https:\/\/tm\.example\.com\/team\/#link=/);
    for (const publicUrl of ['tm.example.com', 'ftp://x', 'https://a:b@x', 'https://x/#y', 'https://'])
      expect(() => loadSettings({ publicUrl }, {}), publicUrl).to.throw('TM_PUBLIC_URL');
  });

  it('logs in from a pipe or a hidden prompt, and picks the default profile', async () => {
    const bot = await server.identity('Bot');
    const login = ['--server', server.url, 'login'];
    expect(await theirs.failure(login, { input: 'tm_unknown' })).to.include({ code: 'unauthenticated' });
    expect(await theirs.json(login, { input: `\uFEFF${me.token}\r\n` })).to.include({ profile: 'default' });
    const terminal = openTerminal(process.execPath, [tmScript, ...login], { env: theirs.environment() });
    await terminal.answer('A token for', bot.token, keys.enter);
    await terminal.shows('in the profile "bot"');
    expect(terminal.screen()).to.not.include(bot.token);
    const file = join(theirs.configDir, 'profiles', 'bot.json');
    expect([JSON.parse(readFileSync(file, 'utf8')).token, statSync(file).mode & 0o777]).to.eql([
      bot.token,
      0o600,
    ]);

    expect(await theirs.failure(['profiles', 'use', 'none'])).to.include({ code: 'profile_not_found' });
    await theirs.json(['profiles', 'use', 'bot']);
    expect(await theirs.json(['whoami'])).to.include({ name: 'Bot' });
    theirs.file('config/profiles/broken.json', '{');
    const profiles = await theirs.json(['profiles', 'list']);
    expect(profiles.map(({ profile, isDefault }) => `${profile} ${isDefault}`)).to.eql([
      'bot true',
      'broken false',
      'default false',
    ]);
    expect(JSON.stringify(profiles)).to.not.include(bot.token);
  });

  it('has the job of a killed worker go on, by the id that it was started with', async () => {
    const { bot, queue } = await ownedAgent(server, me);
    const workerId = crypto.randomUUID();
    const handler = cli.file(
      'stuck.mjs',
      'export const handle = () => new Promise(() => setInterval(() => {}, 1000));',
    );
    const running = [...cli.profile('coder', bot), 'worker', 'run', 'coder', '--handler', handler];
    const worker = await cli.ready(running, { env: { TM_WORKER_ID: workerId } });
    expect([worker.workerId, (await queue.inspect()).workerIds]).to.eql([workerId, [workerId]]);
    await ask(me, bot);
    await worker.events.seen('claimed');
    await worker.stop('SIGKILL');
    await until(async () => (await queue.inspect()).waits.some(({ cause }) => cause === 'no_worker'));
    await me.runtimes.releaseWorker('coder', workerId);
    expect((await queue.claim()).facts.attempt).to.equal(2);
  });

  it('replaces the policy of an agent that has no owner with --apply-policy, unless the start is refused', async () => {
    const bot = await server.identity('Bot');
    await bot.runtimes.register({ name: 'assistant' });
    const running = [
      ...cli.profile('bot', bot),
      'worker',
      'run',
      'assistant',
      '--builtin',
      'echo',
      '--apply-policy',
    ];
    running.push('--policy', cli.file('policy.yaml', 'concurrency: 2'));
    expect(await cli.failure([...running, '--from', 'now'])).to.include({
      code: 'runtime_configuration_conflict',
    });
    expect(await bot.runtimes.inspect('assistant')).to.include({ version: 1 });
    await cli.ready(running);
    expect((await bot.runtimes.inspect('assistant')).policy.concurrency).to.equal(2);
  });
});

describe('what an owner types', () => {
  it('is read as KEY=VALUE, and no slip of the hand takes a ceiling away', () => {
    const words = ['a=5', 'b=true', 'c=', 'triggers=direct, events', 'activeHoursUTC=9', 'allowedRooms=[]'];
    expect(parseChanges([...words, 'activeWindows={from: 09:00, to: 18:00, timeZone: UTC}'])).to.eql({
      ...{ a: 5, b: true, c: null, triggers: ['direct', 'events'], activeHoursUTC: [9], allowedRooms: [] },
      activeWindows: [{ from: '09:00', to: '18:00', timeZone: 'UTC' }],
    });
    expect(parseChanges(['a=.inf', 'b=1e999', 'c=.nan'])).to.eql({ a: 'Infinity', b: 'Infinity', c: 'NaN' });
    for (const word of ['a', '=5', 'a=#5', 'a=[1', 'a=*b'])
      expect(() => parseChanges([word]), word).to.throw(/^("|a:)/);
  });

  it('is found to be an invitation inside the marks that a mail puts around it', () => {
    const link = 'https://tm.example.com/team/#invite=a-B_9';
    for (const pasted of [link, `<${link}>`, `tm join '${link}'.\n`])
      expect(parseInvitation(pasted)).to.eql({ server: 'https://tm.example.com/team/', secret: 'a-B_9' });
    expect(parseInvitation('https://tm.example.com/#link=abc')).to.equal(undefined);
  });
});
