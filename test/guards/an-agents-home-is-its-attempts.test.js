import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { guardHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { useFolder, withVariables } from '../support/handlers.js';
import { needProgram } from '../support/programs.js';
import { providerKey } from '../support/provider.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe("an agent's home in the sandbox", () => {
  const server = useServer();
  const folder = useFolder();
  let bwrap, me, bot;
  before(function () {
    bwrap = needProgram(this, 'bwrap');
  });

  /** A shell stands where Codex would. `work` is given the job, and a function that runs one line in it. */
  async function withWorker(work, test) {
    ({ me, bot } = await server.pair());
    const root = folder.path('machine');
    const [cwd, CODEX_HOME] = [join(root, 'project'), join(root, 'codex')];
    for (const path of [cwd, CODEX_HOME]) mkdirSync(path, { recursive: true });
    writeFileSync(join(CODEX_HOME, 'config.toml'), `api_key = "${providerKey}"`);
    async function handler(job) {
      const { command, args, env } = job.guard({
        command: '/bin/sh',
        args: [],
        cwd,
        env: { PATH: '/usr/bin:/bin' },
      });
      const shell = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
      const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();
      const run = async (line) => (shell.stdin.write(`echo $(cd; ${line})\n`), (await lines.next()).value);
      return { reply: await work(job, run).finally(() => shell.stdin.end()) };
    }
    Object.assign(handler, { cwd, program: { agent: 'codex', access: 'full' } });
    const variables = {
      CODEX_HOME,
      XDG_DATA_HOME: join(root, 'data'),
      TM_EXEC_DIR: join(root, 'run'),
      OPENAI_API_KEY: providerKey,
      PATH: `${dirname(bwrap)}:${process.env.PATH}`,
    };
    await withVariables(variables, async () => {
      await guardHandler(handler, { meter: true, sandbox: true }, { onWarning: () => {} });
      const options = { handler, policy: { concurrency: 2, maxAttempts: 1 } };
      await server.worker(bot, options);
      await server.worker(bot, options);
      const { id } = await bot.runtimes.inspect('assistant');
      await test(join(root, 'data/terminal-message/homes', id));
    });
  }
  const asAsked = ({ message }, run) => run(message.payload.text);

  it('keeps nothing that a job has left there but its sessions, and those for its own thread', () =>
    withWorker(asAsked, async () => {
      const planted = '.bashrc .codex/AGENTS.md .codex/hooks.json .codex/sessions/one';
      const { messageId } = await me.ask(
        bot.number,
        `mkdir -p .codex/sessions; touch ${planted}; echo Planted`,
      );
      const look = `ls ${planted} 2>/dev/null; echo end`;
      expect((await me.ask(bot.number, look, { replyTo: messageId })).reply).to.equal(
        '.codex/sessions/one end',
      );
      expect((await me.ask(bot.number, look)).reply).to.equal('end');
    }));

  it("has its own attempt's token in its settings, while another attempt runs", () => {
    let started = 0;
    async function readSettings({ meter }, run) {
      await run('true');
      started++;
      await until(() => started === 2);
      return (await run('cat .codex/config.toml')).replace(meter.token, 'its own');
    }
    return withWorker(readSettings, async () => {
      const answers = await Promise.all([me.ask(bot.number, 'One'), me.ask(bot.number, 'Two')]);
      expect(answers.map(({ reply }) => reply)).to.eql(Array(2).fill('api_key = "its own"'));
    });
  });

  it('is removed once its thread has been quiet for longer than a session is remembered', () =>
    withWorker(asAsked, async (homes) => {
      for (const [name, days] of Object.entries({ old: 91, recent: 89 })) {
        const usedAt = new Date(Date.now() - days * 86_400_000);
        mkdirSync(join(homes, name), { recursive: true });
        utimesSync(join(homes, name), usedAt, usedAt);
      }
      await me.ask(bot.number, 'echo Done');
      await until(() => !existsSync(join(homes, 'old')));
      expect(existsSync(join(homes, 'recent'))).to.equal(true);
    }));
});
