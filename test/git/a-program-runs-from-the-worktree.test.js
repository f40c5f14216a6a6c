import { chmodSync } from 'node:fs';
import { createCommandHandler, createProcessHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { asking, useRepos } from '../support/git.js';
import { useServer } from '../support/server.js';

describe("a program that is named by its path in the user's checkout", () => {
  const server = useServer();
  const repos = useRepos();

  /** It writes beside its own file, and returns a file by each kind of path. */
  const script = (top) => `const fs = require('node:fs');
    for (const name of ['a.txt', 'b.txt']) fs.writeFileSync(__dirname + '/' + name, 'by the agent');
    const { jobKey } = JSON.parse(fs.readFileSync(0));
    const result = { reply: 'Done', files: ['a.txt', ${JSON.stringify(`${top}/b.txt`)}] };
    console.log(JSON.stringify({ schemaVersion: 1, jobKey, result }));`;

  async function askOf(repo, handler) {
    const { me, bot, room } = await server.pair();
    const before = repo.snapshot();
    await server.worker(bot, { handler, worktree: true, checks: {} });
    const answer = await asking(me, room).ask('Work');
    expect(repo.snapshot()).to.eql(before);
    return { me, ...answer };
  }

  it("with --process runs from the worktree, and its result's files come from there", async () => {
    const repo = repos.create({ 'a.txt': 'mine', 'b.txt': 'mine' });
    repo.commit({ 'handler.cjs': script(repo.top) });
    const config = { command: process.execPath, args: [repo.path('handler.cjs')], cwd: repo.top };
    const { me, files } = await askOf(repo, createProcessHandler(config));
    for (const file of files.slice(0, 2)) expect(String(await me.files.read(file))).to.equal('by the agent');
  });

  it('with --command runs from the worktree', async () => {
    const repo = repos.create({ 'fix.sh': '#!/bin/sh\ntouch "$(dirname "$0")/fixed"; echo Done\n' });
    chmodSync(repo.path('fix.sh'), 0o755);
    repo.commit({});
    const { changes } = await askOf(
      repo,
      createCommandHandler({ command: repo.path('fix.sh'), cwd: repo.top }),
    );
    expect(changes.files.map(({ path }) => path)).to.eql(['fixed']);
  });

  it('runs from the checkout if no commit holds it', async () => {
    const repo = repos.create();
    repo.write({ 'say.sh': 'echo Done' });
    const handler = createCommandHandler({ command: 'sh', args: [repo.path('say.sh')], cwd: repo.top });
    expect((await askOf(repo, handler)).reply).to.equal('Done');
  });
});
