import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { createCommandHandler, createProcessHandler, createThreadHandler } from '@terminal-message/sdk';
import { attempt, useFolder } from '../support/handlers.js';
import { planOf, policyOf } from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { fetchAll, samples } from './samples.js';

describe('a handler', () => {
  const server = useServer({ maxFileMb: 1, filesPerMessage: 4 });
  const folder = useFolder();
  const shell = (script) => createCommandHandler({ command: 'sh', args: ['-c', script] });

  async function askOf(handler, options, policy) {
    const { me, bot } = await server.pair();
    const worker = await server.worker(bot, { handler, policy });
    const answer = await me.ask('Bot', 'Go', options);
    return { me, bot, worker, ...answer, got: await fetchAll(me, answer.files ?? []) };
  }
  const textsOf = (got) => Object.fromEntries(got.map(({ name, data }) => [name, data.toString()]));

  it('in a thread gets files and returns them, with no reply', async () => {
    const module = folder.write(
      'back.mjs',
      'export const handle = ({ files }) => ({ files: files.map((f) => f.path) });',
    );
    const { state, got } = await askOf(await createThreadHandler(module), { files: samples });
    expect([state, got]).to.eql(['answered', samples]);
  });

  it('in a process has the same keys, only when there are files', async () => {
    const program = folder.write(
      'back.cjs',
      `const fs = require('node:fs');
       const { jobKey, files } = JSON.parse(fs.readFileSync(0));
       fs.writeFileSync('own.txt', 'own');
       const result = files ? { files: [...files.map((f) => f.path), 'own.txt'], reply: Object.keys(files[0]).join() } : { reply: 'none' };
       console.log(JSON.stringify({ schemaVersion: 1, jobKey, result }));`,
    );
    const handler = createProcessHandler({ command: process.execPath, args: [program], cwd: folder.root() });
    const { me, reply, got } = await askOf(handler, { files: samples });
    expect([reply, got]).to.eql([
      'name,type,path',
      [...samples, { name: 'own.txt', data: Buffer.from('own') }],
    ]);
    expect(await me.ask('Bot', 'Plain'))
      .to.include({ reply: 'none' })
      .and.not.have.property('files');
  });

  it("has its relative paths counted from the job's own folder, as in a worktree", async () => {
    const answer = `const { jobKey } = JSON.parse(require('node:fs').readFileSync(0));
      console.log(JSON.stringify({ schemaVersion: 1, jobKey, result: { files: ['r.md'] } }));`;
    const inProcess = createProcessHandler({ command: process.execPath, args: ['-e', answer], cwd: '/' });
    for (const handler of [inProcess, () => ({ files: ['r.md'] })])
      expect((await attempt(handler, { cwd: folder.root() })).result.files).to.eql([
        join(folder.root(), 'r.md'),
      ]);
  });

  it('that is a command is told the paths, in a follow-up too', async () => {
    const handler = shell(`cat "$(sed -n 's/^- \\(.*\\) (text.plain)$/\\1/p')"`);
    const { me, reply, replyMessageId } = await askOf(handler, {
      files: [{ name: 'a log', data: 'line 1' }],
    });
    expect(reply).to.equal('line 1');
    expect(await me.ask('Bot', 'And again?', { replyTo: replyMessageId })).to.include({ reply: 'line 1' });
  });

  it('returns what is in its outbox, where no link is followed', async () => {
    const secret = folder.write('secret', 'SECRET');
    const { reply, got } = await askOf(
      shell(`cd "$TM_OUTBOX"; printf a > a.md; mkdir in; printf b > in/b.md; mkfifo pipe
        ln -s ${secret} soft; ln ${secret} hard; ln -s ${folder.root()} folder; echo Done`),
    );
    expect(textsOf(got)).to.eql({ 'a.md': 'a', 'in/b.md': 'b' });
    expect(reply.split('\n')).to.have.members([
      'Done',
      '',
      ...['soft', 'hard', 'folder'].map((name) => `Not attached: ${name}. It is a link.`),
      'Not attached: pipe. It is not a plain file.',
    ]);
  });

  it('cannot put a link in the place of its outbox', async () => {
    const { reply, got } = await askOf(
      shell(`rmdir "$TM_OUTBOX"; ln -s ${folder.root()} "$TM_OUTBOX"; echo Done`),
    );
    expect([reply, got]).to.eql(['Done\n\nNot attached: The outbox. It is a link.', []]);
  });

  it('keeps its answer when a file is past a limit, and the asker is told which', async () => {
    const { state, reply, got } = await askOf(
      shell('cd "$TM_OUTBOX"; head -c 1000001 /dev/zero > 0; touch 1 2 3 4 5; echo Done'),
    );
    expect([state, got.map(({ name }) => name)]).to.eql(['answered', ['1', '2', '3', '4']]);
    expect(reply).to.match(/^Done\n\nNot attached: 0\. .* 1 MB .*\nNot attached: 5\. .* at most 4 files\.$/);
  });

  it('gives an answer that is too long for its parts as a file, which the asker gets whole', async () => {
    const { me, reply, files, replyMessageId } = await askOf(shell('yes ğ | head -n 100000'));
    expect(reply).to.equal('ğ\n'.repeat(100_000).trimEnd());
    const { payload } = await me.getMessage('Bot', replyMessageId);
    expect(payload.wholeText).to.equal(files[0].id);
    expect(payload.text).to.match(/^(ğ\n){5000}[^]*…\n\nThe whole answer is in answer\.md\.$/);
  });

  it('gives the start of an answer that is too long even for a file', async () => {
    const { state, reply } = await askOf(shell('yes | head -c 1200000'));
    expect(state).to.equal('answered');
    expect(reply).to.have.length.above(127_000).and.include('Not attached: answer.md.');
  });

  it('fails its attempt if it names a file that is not there, and its folder goes all the same', async () => {
    let outbox;
    const handler = ({ folders }) => ({ reply: 'See', files: [join((outbox = folders.outbox), 'none')] });
    const { state, worker } = await askOf(handler, {}, { maxAttempts: 1 });
    expect(state).to.equal('failed');
    expect(await worker.events.seen('failed')).to.include({ cause: 'invalid_result' });
    expect(existsSync(outbox)).to.equal(false);
  });

  it('can fetch the files of an answer that it asked for', async () => {
    const { me, bot } = await server.pair();
    const helper = await server.identity('Helper');
    await server.befriend(bot, helper);
    await server.worker(helper, { handler: shell('printf found > "$TM_OUTBOX/report.md"') });
    await server.worker(bot, {
      handler: async ({ answers, folders }) =>
        answers
          ? { files: [(await folders.fetch(answers[0].files[0])).path] }
          : { ask: [{ to: 'Helper', text: 'Look' }] },
    });
    expect(textsOf(await fetchAll(me, (await me.ask('Bot', 'Go')).files))).to.eql({ 'report.md': 'found' });
  });

  it("sends the files of a project's turn, and leaves the answer to the receipt", async () => {
    const { me, bot } = await server.pair();
    await server.worker(bot, {
      policy: policyOf(),
      handler({ task, folders }) {
        mkdirSync(join(folders.outbox, 'out'));
        writeFileSync(join(folders.outbox, 'out/result.txt'), task.title);
        return { task: { status: 'done', evidence: 'Written' } };
      },
    });
    const { messageId } = await me.projects.open('Bot', 'Work', { plan: planOf({}, {}) });
    const { reply, files } = await me.wait(messageId);
    expect([reply.length > 0, files]).to.eql([true, undefined]);
    await until(async () => (await me.files.list('Bot')).length === 2);
  });
});
