import { expect } from 'chai';
import { ask, byHand } from '../support/by-hand.js';
import { tmScript, useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const step = { type: 'step', id: '1', title: 'Run make' };
const work = [
  step,
  { ...step, phase: 'end', output: 'built \u001b[31mall\rnone' },
  { type: 'text', text: 'It is\nbuilt.' },
];

describe('with no terminal', () => {
  const server = useServer({ leaseSeconds: 600 });
  const cli = useCli();

  /** `me` owns the agent, and `guest` only asks it. */
  async function setUp() {
    const [me, guest] = [await server.identity('Me', 'human'), await server.identity('Guest', 'human')];
    const { number } = await me.agents.create('coder');
    await me.runtimes.apply('coder/assistant', { policy: {} });
    await guest.contacts.request(number);
    await me.agents.contacts('coder').accept(guest.number);
    const bot = Object.assign(server.client((await me.agents.token('coder')).token), { number });
    cli.profile('default', me);
    return { me, guest, bot, asGuest: cli.profile('guest', guest), queue: await byHand(bot) };
  }

  it("the owner follows and approves a guest's job, of which the guest sees only that steps happen", async () => {
    const { guest, bot, asGuest, queue } = await setUp();
    const { messageId } = await ask(guest, bot, 'Build it');
    const job = await queue.claim();
    const logs = cli.start(['logs', 'coder', '--follow']);
    await queue.progress(job, 1, work);
    await queue.askPerson(job, 1, { action: { kind: 'run', command: 'make install' } });
    await until(() => logs.printed.stdout.includes('It is'));
    expect((await logs.stop()).stdout).to.include(
      `> Guest (${guest.number})\n\n● Run make\n    built all\n    none\n  It is\n  built.\n`,
    );

    const [status, listed, shown] = await Promise.all([
      cli.run([...asGuest, 'status', messageId]),
      cli.json(['approvals']),
      cli.run(['approvals']),
    ]);
    expect(status.stdout).to.match(
      /^waiting \(person\): the agent is waiting for a person's answer\nAt work for [\d.]+ s\n/,
    );
    expect((await bot.status(messageId)).running.step).to.equal('Run make');
    expect(listed).to.have.length(1);
    const [{ messageId: id, text, choices }] = listed;
    expect([text.includes('│ make install'), choices]).to.eql([true, ['allow', 'always', 'deny']]);
    expect(shown.stdout).to.include('\n│ make install\n').and.include(`tm answer ${id} CHOICE`);

    const refusals = await Promise.all([
      cli.failure([...asGuest, 'answer', id, 'allow']),
      cli.failure(['answer', id, 'allow'], { env: { TM_CHAIN: job.facts.chain } }),
      cli.failure(['answer', id, 'yes']),
    ]);
    expect(refusals.map(({ code }) => code)).to.eql(['request_not_found', 'forbidden', 'invalid_answer']);
    expect((await cli.run(['answer', id, 'deny', 'Not as root.'])).stdout).to.equal(
      'Me answered: deny: Not as root.\n',
    );

    await queue.finish(job, { reply: 'Not installed.' });
    const { stdout } = await cli.run([...asGuest, 'logs', 'coder']);
    expect(stdout)
      .to.include('● A step\n  It is\n  built.\n\n── answered\n  Not installed.\n')
      .and.not.include('make');
  });

  it('tm ask -c asks in my last thread, and --follow prints plain progress on stderr', async () => {
    const { me, bot, queue } = await setUp();
    await ask(me, bot, 'An older thread');
    const { messageId } = await ask(me, bot, 'The last thread');
    await me.schedules.add('coder', 'From a schedule', { kind: 'question', cron: '0 9 1 1 *' });
    await ask(me, bot, 'From a schedule');
    for (let n = 0; n < 3; n++) await queue.finish(await queue.claim(), { reply: 'Yes' });

    const asking = cli.start(['ask', 'coder', '-c', 'More', '--follow']);
    const job = await queue.claim();
    expect(job.facts.threadId).to.equal(messageId);
    await queue.progress(job, 1, work);
    await queue.finish(job, { reply: 'Built.' });
    const { code, stdout, stderr } = await asking.ended;
    expect([code, stdout]).to.eql([0, 'Built.\n']);
    expect(stderr).to.include('● Run make\n    built all\n    none\n').and.not.include('\u001b');
  });

  it('tm ask warns of piped input that it does not read, and leaves it for the next reader', async () => {
    await setUp();
    const command = ['sh', '-c', 'echo kept | { "$@"; cat; }', 'sh', process.execPath, tmScript];
    const { stdout, stderr } = await cli.run(['ask', 'coder', 'Go', '--timeout', '0'], { command });
    expect([stdout, stderr.split('\n')[0]]).to.eql([
      'kept\n',
      'Warning: What was piped in is not sent. To send it, add --stdin.',
    ]);
  });

  it('tm chat asks each piped line in one thread, and lets none of them answer a request', async () => {
    const { me, queue } = await setUp();
    const chat = cli.start(['chat'], { input: 'One\r\n\r\nallow\r\n' });
    const first = await queue.claim();
    await queue.askPerson(first, 1, { action: { kind: 'run', command: 'make' } });
    await until(() => chat.printed.stderr.includes('To answer: tm answer'));
    expect(await me.requests.list()).to.have.length(1);
    await queue.finish(first, { reply: '**1**' });
    const second = await queue.claim();
    expect([second.facts.threadId, second.facts.message.payload.text]).to.eql([
      first.facts.threadId,
      'allow',
    ]);
    await queue.finish(second, { reply: '2' });
    const { code, stdout, stderr } = await chat.ended;
    expect([code, stdout, stderr.includes('\u001b')]).to.eql([0, '**1**\n2\n', false]);
  });

  it('tm chat names the agents if there are several', async () => {
    const { me } = await setUp();
    await me.agents.create('reviewer');
    expect((await cli.failure(['chat'])).message).to.match(
      /^Name one of your agents: coder \(\d+\), reviewer/,
    );
  });
});
