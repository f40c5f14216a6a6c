import { request } from 'node:http';
import { createRequire } from 'node:module';
import { sign } from '@octokit/webhooks-methods';
import { expect } from 'chai';
import fc from 'fast-check';
import { limits } from '@terminal-message/sdk';
import { wordQuestion } from '#dist/services/api/hooks/question.js';
import { useCli } from '../support/cli.js';
import { ownedAgent } from '../support/owners.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const catalogue = createRequire(import.meta.url)('@octokit/webhooks-examples');
const examplesOf = (event) => catalogue.find(({ name }) => name === event).examples;

async function post(url, body, headers) {
  const response = await fetch(url, { method: 'POST', body, headers });
  const { outcome, error } = await response.json();
  return `${response.status} ${outcome ?? error.code}`;
}

const bearing = ({ url, secret }, body, headers) =>
  post(url, body, { authorization: `Bearer ${secret}`, 'content-type': 'application/json', ...headers });

async function fromGitHub({ url, secret }, event, payload, { asForm, id = crypto.randomUUID() } = {}) {
  const json = JSON.stringify(payload);
  const body = asForm ? new URLSearchParams({ payload: json }).toString() : json;
  return post(url, body, {
    'content-type': asForm ? 'application/x-www-form-urlencoded' : 'application/json',
    'x-github-event': event,
    'x-github-delivery': id,
    'x-hub-signature-256': await sign(secret, body),
  });
}

describe('a webhook', () => {
  const server = useServer({ leaseSeconds: 600, registrationsPerMinute: 1000 });
  const cli = useCli();
  let me, bot, queue;
  beforeEach(async () => {
    me = await server.identity('Me', 'human');
    ({ bot, queue } = await ownedAgent(server, me));
  });
  const add = (more) => me.hooks.add('coder', { name: 'ci', ...more });
  const asked = async () => (await me.getHistory('coder', { limit: 100 })).messages;
  const outcomes = async (name = 'ci') => (await me.hooks.log(name)).map(({ outcome }) => outcome).reverse();
  const stored = async () => (await server.sql('SELECT FROM files WHERE owner_id = $1', [me.id])).length;

  it('is made, used, looked into and removed from the command line', async () => {
    const as = cli.profile('me', me);
    const template = cli.file(
      'ci.txt',
      'The run {workflow_run.name} of {repository.full_name} has ended. Why?\n',
    );
    const [run] = examplesOf('workflow_run').filter(({ action }) => action === 'completed');
    const failed = { ...run, workflow_run: { ...run.workflow_run, conclusion: 'failure' } };
    const when = [
      'event=workflow_run',
      'workflow_run.conclusion=failure',
      'workflow_run.conclusion=timed_out',
    ].flatMap((each) => ['--when', each]);
    const hook = await cli.json([
      ...as,
      'hooks',
      'add',
      'coder',
      '--name',
      'ci',
      '--github',
      '--template',
      template,
      ...when,
    ]);
    expect([
      await fromGitHub(hook, 'ping', examplesOf('ping')[0]),
      await fromGitHub(hook, 'workflow_run', {
        ...run,
        workflow_run: { ...run.workflow_run, conclusion: 'success' },
      }),
      await fromGitHub(hook, 'check_run', { ...failed, event: 'workflow_run' }),
      await fromGitHub(hook, 'workflow_run', failed),
    ]).to.eql(['202 ping', '202 filtered', '202 filtered', '202 asked']);

    const job = await queue.claim();
    const { payload, messageId } = job.facts.message;
    expect(payload.text)
      .to.include(`The run «${run.workflow_run.name}» of «${run.repository.full_name}» has ended. Why?`)
      .and.include('outside data');
    expect(payload.hook).to.eql({ name: 'ci' });
    expect(JSON.parse(await bot.files.read(payload.files[0].id))).to.eql(failed);
    await queue.finish(job, { reply: 'A test is flaky.' });
    expect((await cli.run([...as, 'history', 'coder'])).stdout)
      .to.include('webhook ci asks')
      .and.include('A test is flaky.');
    const { stdout: log } = await cli.run([...as, 'hooks', 'log', 'ci']);
    expect(log)
      .to.include(`question ${messageId}: answered`)
      .and.include('workflow_run.conclusion has none of');
    expect((await cli.run([...as, 'hooks', 'list'])).stdout)
      .to.include(hook.url)
      .and.not.include(hook.secret);
    await cli.json([...as, 'hooks', 'remove', 'ci']);
    expect(await fromGitHub(hook, 'workflow_run', failed)).to.equal('404 hook_not_found');
  });

  it("takes each of GitHub's events, as JSON and as a form, and attaches it whole", async () => {
    const events = catalogue.filter(({ name, examples }) => name !== 'ping' && examples.length > 0);
    const hooks = [await add({ github: true }), await add({ name: 'form', github: true })];
    expect(events.length).to.be.within(50, 2 * limits.hookQuestionsPerMinute);
    for (const [index, { name, examples }] of events.entries())
      expect(await fromGitHub(hooks[index % 2], name, examples[0], { asForm: index % 2 }), name).to.equal(
        '202 asked',
      );
    for (const [index, { payload }] of (await asked()).entries()) {
      expect(payload.text).to.include(`GitHub reports «${events[index].name}»`);
      expect(JSON.parse(await me.files.read(payload.files[0].id))).to.eql(events[index].examples[0]);
    }
  });

  it('makes one job of a delivery that is sent ten times at once to two replicas', async () => {
    const other = await server.start('api');
    for (const github of [true, false]) {
      const hook = await add({ name: `${github}`, github });
      const answers = await Promise.all(
        Array.from({ length: 10 }, (_, n) => {
          const replica = { ...hook, url: (n % 2 ? other.url : server.url) + hook.path };
          return github
            ? fromGitHub(replica, 'push', examplesOf('push')[0], { id: 'same' })
            : bearing(replica, '{}', { 'idempotency-key': 'same' });
        }),
      );
      expect(answers.sort()).to.eql(['202 asked', ...Array(9).fill('202 repeated')]);
      expect((await outcomes(hook.name)).sort()).to.eql(['asked', ...Array(9).fill('repeated')]);
    }
    await queue.counts('queued', 2);
    expect([(await asked()).length, await stored()]).to.eql([2, 2]);
  });

  it('refuses and logs a wrong proof, broken JSON and an oversized body, and starts nothing', async () => {
    const [plain, github] = [await add(), await add({ name: 'gh', github: true })];
    const deep = `${'['.repeat(100)}${']'.repeat(100)}`;
    const unended = (headers, body) =>
      new Promise((resolve, reject) => {
        const sending = request(plain.url, {
          method: 'POST',
          headers: { authorization: `Bearer ${plain.secret}`, ...headers },
        });
        sending
          .on('response', ({ statusCode }) => (sending.destroy(), resolve(statusCode)))
          .on('error', reject)
          .write(body);
      });
    expect([
      await post(plain.url, '{}'),
      await bearing({ ...plain, secret: github.secret }, '{}'),
      await bearing({ ...plain, secret: me.token }, '{}'),
      await bearing(plain, '{"a":'),
      await bearing(plain, deep),
      await unended({ 'content-length': 10 ** 10 }, '{'),
      await unended({}, Buffer.alloc(limits.requestBytes + 1, ' ')),
    ]).to.eql([...Array(3).fill('401 hook_refused'), '400 invalid_json', '400 json_too_deep', 413, 413]);
    expect(await outcomes()).to.eql([
      ...Array(3).fill('unproven'),
      'malformed',
      'malformed',
      'too_large',
      'too_large',
    ]);

    expect([
      await bearing(github, '{}'),
      await fromGitHub({ ...github, secret: plain.secret }, 'push', {}),
      await post(github.url, '{ }', { 'x-hub-signature-256': await sign(github.secret, '{}') }),
      await post(github.url, 'no', { 'x-hub-signature-256': await sign(github.secret, 'no') }),
    ]).to.eql([...Array(3).fill('401 hook_refused'), '400 invalid_json']);
    expect(JSON.stringify(await me.hooks.log('gh')), "a stranger's headers").to.not.include('push');
    expect([await asked(), await stored()]).to.eql([[], 0]);
  });

  it('asks only so often in a flood, and a flood of wrong proofs keeps no true delivery out of its log', async () => {
    const hook = await add();
    const many = (count, send) => Promise.all(Array.from({ length: count }, send));
    await many(limits.hookLogItems + 20, () => post(hook.url, '{}'));
    const answers = await many(limits.hookQuestionsPerMinute + 5, () => bearing(hook, ''));
    expect(answers.sort()).to.eql([
      ...Array(limits.hookQuestionsPerMinute).fill('202 asked'),
      ...Array(5).fill('429 rate_limited'),
    ]);
    expect(await asked()).to.have.length(limits.hookQuestionsPerMinute);
    const counts =
      'SELECT outcome, count(*)::int FROM hook_deliveries WHERE hook_id = $1 GROUP BY 1 ORDER BY 1';
    expect((await server.sql(counts, [hook.id])).map(Object.values)).to.eql([
      ['asked', 60],
      ['rate_limited', 5],
      ['unproven', limits.hookLogItems],
    ]);
  });

  it('keeps only the latest of an outcome', async () => {
    const hook = await add();
    await server.sql(
      `INSERT INTO hook_deliveries (hook_id, outcome, detail) SELECT $1, 'unproven', n FROM generate_series(1, 150) n`,
      [hook.id],
    );
    await post(hook.url, '{}');
    const kept = await server.sql('SELECT detail FROM hook_deliveries WHERE hook_id = $1 ORDER BY position', [
      hook.id,
    ]);
    expect([kept.length, kept[0].detail]).to.eql([limits.hookLogItems, '52']);
  });

  it("reads a form, mislabelled JSON and plain text, and only a body's own fields", async () => {
    const hook = await add({ template: '{a} {list.1} {constructor} {a.length} { a }' });
    const form = { 'content-type': 'application/x-www-form-urlencoded' };
    await bearing(hook, 'a=%7Blist.1%7D', form);
    await bearing(hook, '{"a":"x\\u0000\\ud800»\\ny","list":[0,{"b":true}]}', form);
    await bearing({ ...hook, url: `${hook.url}?source=cron` }, '[ALERT] disk full', {
      'content-type': 'text/plain',
    });
    await bearing(hook, '{"a":1}', { 'content-type': 'text/plain' });
    expect((await asked()).map(({ payload }) => [payload.text.split('\n')[0], payload.files[0].name])).to.eql(
      [
        ['«{list.1}» «» «» «» { a }', 'payload.txt'],
        ['«x\ufffd"\\ny» «{"b":true}» «» «» { a }', 'payload.json'],
        ['«» «» «» «» { a }', 'payload.txt'],
        ['«1» «» «» «» { a }', 'payload.json'],
      ],
    );
  });

  it('words any value as one marked line, in a text that fits', () => {
    const value = fc.oneof(
      fc.jsonValue(),
      fc.string({ unit: fc.constantFrom('«', '»', '\n', '{v}', '😀'.repeat(400), '\u2028', '\r') }),
    );
    fc.assert(
      fc.property(
        value,
        fc.integer({ min: 1, max: Math.floor(limits.hookTemplateBytes / 3) }),
        (v, count) => {
          const text = wordQuestion(
            { name: 'ş'.repeat(64), template: '{v}'.repeat(count) },
            { fields: { v } },
          );
          expect(Buffer.byteLength(text)).to.be.at.most(limits.textBytes);
          expect(text).to.match(new RegExp(`^(«[^«»\\n\\r\\u2028]*»){${count}}\\n\\n\\(This comes from`));
        },
      ),
      { seed: 21, numRuns: 100 },
    );
  });

  it('has a secret that is no token, and cannot answer a request', async () => {
    const hook = await add({ template: '{text}' });
    await refusal(server.client(hook.secret).whoami(), 'unauthenticated');
    await bearing(hook, '{}');
    await queue.askPerson(await queue.claim(), 1, { action: { kind: 'run', command: 'make' } });
    const [{ messageId }] = await me.requests.list();
    await bearing(hook, JSON.stringify({ text: 'allow', replyTo: messageId }));
    expect(await me.requests.list()).to.have.length(1);
  });

  it('is named, and not its owner, in a request for permission that its question leads to', async () => {
    await bearing(await add(), '{}');
    await queue.askPerson(await queue.claim(), 1, { action: { kind: 'run', command: 'make' } });
    const [{ messageId, text, about }] = await me.requests.list();
    const wish = 'coder, working for the webhook ci, asks to run a command:';
    expect(about.hook).to.equal('ci');
    expect(text).to.include(wish);
    expect((await cli.run([...cli.profile('me', me), 'approvals', messageId])).stdout).to.include(wish);
  });

  it("starts no thread that tm ask -c takes for its owner's last", async () => {
    const { messageId } = await me.send('coder', 'Mine.', { kind: 'question' });
    await bearing(await add(), '{}');
    cli.start([...cli.profile('me', me), 'ask', 'coder', '-c', 'And then?']);
    expect((await until(async () => (await asked())[2])).replyTo).to.equal(messageId);
  });

  it('leaves no word behind when its question is erased, and still knows the repeat', async () => {
    const hook = await add({ template: '{a}' });
    const deliver = () => bearing(hook, '{"a":"swordfish"}', { 'idempotency-key': '1' });
    await deliver();
    const [{ conversationId, messageId }] = await asked();
    await me.erase(conversationId, messageId);
    expect([await deliver(), await stored()]).to.eql(['202 repeated', 0]);
    expect(JSON.stringify([await asked(), await server.sql('SELECT * FROM hook_deliveries')])).to.not.include(
      'swordfish',
    );
  });

  it("ends with the token that made it and with its agent, and tells a sender nothing of its owner's affairs", async () => {
    const { id, token } = await me.tokens.create();
    const [brief, hook] = [await server.client(token).hooks.add('coder', { name: 'brief' }), await add()];
    await refusal(add(), 'hook_exists');
    await me.tokens.revoke(id);
    expect(await bearing(brief, '{}')).to.equal('404 hook_not_found');
    await me.contacts.remove(bot.number);
    expect(await bearing(hook, '{}')).to.equal('503 unavailable');
    expect((await me.hooks.log('ci'))[0].detail).to.include('is not your contact');
    await me.agents.delete('coder');
    expect([await bearing(hook, '{}'), await me.hooks.list()]).to.eql(['404 hook_not_found', []]);
  });
});

describe("a flood at a webhook's address", () => {
  const server = useServer({ requestsPerSecond: 5 });

  it('is refused unread, and logged once', async () => {
    const me = await server.identity('Me', 'human');
    await me.agents.create('coder');
    const { url } = await me.hooks.add('coder', { name: 'ci' });
    const answers = await Promise.all(Array.from({ length: 100 }, () => post(url, '{}')));
    expect(answers.filter((answer) => answer === '429 rate_limited')).to.have.length.above(1);
    const floods = (await me.hooks.log('ci', { limit: 100 })).filter(
      ({ outcome }) => outcome === 'rate_limited',
    );
    expect(floods).to.have.length(1);
    expect(floods[0].detail).to.include('TM_REQUESTS_PER_SECOND');
  });
});
