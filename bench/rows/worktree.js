import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Repo } from '../../test/support/git.js';
import { withVariables } from '../../test/support/handlers.js';
import { interleaved, ratios, spread, timed, unlimited, withServer } from '../measure.js';

const [fileCount, rounds] = [10_000, 7];

function sourceFiles() {
  const names = Array.from({ length: fileCount }, (_, n) => `src/${n % 20}/${n % 500}/file-${n}.js`);
  return Object.fromEntries(names.map((name) => [name, `export const name = '${name}';\n`.repeat(40)]));
}

/** Each job changes one file. The result times one, in the thread of the last or in a new one. */
async function askerOf(server, folder, worktree) {
  const { me, bot } = await server.pair();
  function handler({ cwd = folder, message }) {
    writeFileSync(join(cwd, 'src/0/0/file-0.js'), message.messageId);
    return { reply: 'Done' };
  }
  const options = {
    handler: Object.assign(handler, { cwd: folder }),
    policy: unlimited,
    checks: {},
    worktree,
  };
  const worker = await server.worker(bot, options);
  let [replyTo, jobs] = [undefined, 0];
  return async ({ newThread }) => {
    const ms = await timed(async () => {
      const status = await me.ask(bot.number, 'Edit', { replyTo: newThread ? undefined : replyTo });
      if (Boolean(status.files?.length) !== worktree)
        throw new Error(`A question ended ${JSON.stringify(status)}`);
      replyTo = status.messageId;
    });
    await worker.events.seen('completed', ++jobs);
    return ms;
  };
}

export function measure() {
  return withServer(async (server) => {
    const root = mkdtempSync(join(server.cli.home, 'repositories-'));
    return withVariables({ XDG_DATA_HOME: root }, async () => {
      const repo = Repo.create(join(root, 'shop'), { 'README.md': '' });
      repo.git('config', 'gc.auto', '0');
      repo.commit(sourceFiles());
      repo.git('gc', '--quiet');
      const [inWorktree, inPlace] = [
        await askerOf(server, repo.top, true),
        await askerOf(server, repo.top, false),
      ];
      let made = 0;
      const runs = {
        bare: () =>
          timed(() => repo.git('worktree', 'add', '--quiet', '-b', `bare-${++made}`, join(root, `${made}`))),
        first: () => inWorktree({ newThread: true }),
        // Git reads again each file that was written in the same second as its index. Nobody answers that fast.
        later: () => sleep(1100).then(() => inWorktree({ newThread: false })),
        plain: () => inPlace({ newThread: false }),
      };
      await interleaved(1, runs);
      const { bare, first, later, plain } = await interleaved(rounds, runs);
      await server.stopWorkers();
      rmSync(root, { recursive: true });
      const ms = (name, samples) => ({ name, ...spread(samples), unit: 'ms' });
      return [
        ms('A bare `git worktree add` of 10,000 files', bare),
        ms("A thread's first job", first),
        { name: 'The same, against the bare command', ...ratios(first, bare), atMost: 1.5 },
        ms('A job without `--worktree`', plain),
        {
          ...ms(
            'What `--worktree` adds to a later job',
            later.map((time, round) => time - plain[round]),
          ),
          atMost: 300,
        },
      ];
    });
  });
}
