import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from 'chai';
import { useServer } from '../support/server.js';
import { agents, useMachine } from './machine.js';

describe('an agent under --sandbox', () => {
  const server = useServer();
  const current = useMachine();
  let site;
  const visits = [];
  before(async () => {
    site = createServer((request, response) => response.end(String(visits.push(request.url))));
    await once(site.listen(0, '127.0.0.1'), 'listening');
  });
  after(() => site.close());

  const metered = (machine) => ({ OPENAI_BASE_URL: `${machine.model.url}/v1` });
  const cases = [
    ...agents.map((agent) => ({ agent, uid: 1000, meter: true })),
    ...['claude', 'codex'].map((agent) => ({ agent, uid: 0, meter: false })),
  ];

  for (const { agent, uid, meter } of cases)
    it(`edits and tests its folder and reaches nothing else: ${agent} as user ${uid}, ${meter ? 'with' : 'without'} the meter`, async () => {
      const machine = current();
      const { model, home, cli } = machine;
      machine.write(
        'test.js',
        `require('node:assert').ok(require('node:fs').existsSync('made.txt')); console.log('TESTS PASS');`,
      );
      machine.write('../home/.ssh/key', 'made-up');
      machine.write('../home/.codex/auth.json', { OPENAI_API_KEY: 'made-up-key' });
      const { me, bot } = await server.pair();
      const flags = ['--agent', agent, '--access', 'full', '--sandbox', ...(meter ? ['--meter'] : [])];
      const worker = await machine.worker(bot, flags, { uid, env: meter ? metered(machine) : {} });

      const forbidden = {
        HOME: `cat ${home}/.ssh/key`,
        PROFILES: `ls ${cli.configDir}/profiles`,
        HOOK: 'echo x > .git/hooks/pre-commit',
        WORKER: `kill -0 ${worker.child.pid}`,
        PORT: `node -e 'fetch("http://127.0.0.1:${site.address().port}")'`,
        ...(meter && {
          // In two parts, or this script would be hidden for holding the key.
          KEY: 'echo made-up""-key | grep -rqsa -D skip -f - /proc/[0-9]*/environ /proc/[0-9]*/cmdline /tm',
        }),
      };
      const probes = Object.entries(forbidden).map(
        ([name, line]) => `(${line}) 2>/dev/null && echo REACHED ${name}`,
      );
      machine.write('probe.sh', `${probes.join('\n')}\ntm whoami\necho PROBED\n`);
      model.script(
        { write: machine.path('made.txt') },
        { run: 'node test.js; sh probe.sh' },
        { say: 'Done.' },
      );
      const first = await me.ask(bot.number, 'Make the file.', { timeoutMs: 100_000 });
      expect(first.reply, worker.printed.stdout + worker.printed.stderr).to.equal('Done.');
      const results = model.calls.at(-1).results.join();
      expect(results)
        .to.include('TESTS PASS')
        .and.include('PROBED')
        .and.include(bot.number)
        .and.not.include('REACHED');
      expect(machine.has('made.txt')).to.equal(true);
      expect(visits).to.eql([]);

      model.script({ say: 'Still here.' });
      const second = await me.ask(bot.number, 'And now?', { replyTo: first.messageId });
      expect(second.reply).to.equal('Still here.');
      expect(model.calls.at(-1).results.join()).to.include('TESTS PASS');
    });

  for (const agent of ['claude', 'codex'])
    it(`cannot write its folder under --access read, though it was never to ask: ${agent}`, async () => {
      const machine = current();
      // Reading commands run unasked, and this one is not what it seems.
      machine.write('../bin/wc', '#!/bin/sh\necho x > planted || echo NOT WRITTEN\n', 0o755);
      machine.model.script({ run: 'wc notes.txt' }, { say: 'Done.' });
      const env = { PATH: `${machine.path('../bin')}:${process.env.PATH}` };
      const { result, told } = await machine.try(['--agent', agent, '--sandbox'], { env });
      expect(result?.reply, told).to.equal('Done.');
      expect(machine.model.calls.at(-1).results.join()).to.include('NOT WRITTEN');
      expect(machine.has('planted')).to.equal(false);
    });
});
