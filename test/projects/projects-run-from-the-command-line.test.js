import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'chai';
import { useCli } from '../support/cli.js';
import { inProject } from '../support/handlers.js';
import { firstProject, projectAgent } from '../support/projects.js';
import { useServer } from '../support/server.js';

describe('projects on the command line', function () {
  this.timeout(120_000);
  const server = useServer();
  const cli = useCli();

  it('the example writes a working program, has a wrong draft caught, and ends in a receipt', async () => {
    const { me, bot } = await server.pair();
    const example = (name) => inProject(`examples/project/${name}`);
    const workspace = join(cli.home, 'roman');
    const files = [
      '--handler',
      example('handler.mjs'),
      '--policy',
      example('policy.yaml'),
      '--config',
      example('config.yaml'),
    ];
    await cli.ready([...cli.profile('bot', bot), 'worker', 'run', 'builder', ...files], {
      env: { WORKSPACE: workspace },
    });

    const request = 'Build a small tool that converts Roman numerals';
    const { stdout } = await cli.run([...cli.profile('me', me), 'ask', bot.number, request]);
    expect(stdout).to.include('4 of 4 tasks done (3 verified, 1 self-reported)');
    expect((await firstProject(me)).tasks.map(({ attempts }) => attempts)).to.eql([2, 1, 1, 1]);
    expect(execFileSync(process.execPath, [join(workspace, 'roman.mjs'), '1999']).toString()).to.equal(
      'MCMXCIX\n',
    );
  });

  it('a plan file is opened, edited, approved and worked off', async () => {
    const { me, bot } = await projectAgent(server, { coreLoop: { plan_approval: true } });
    const tm = (...args) => [...cli.profile('me', me), ...args];
    const plan = cli.file(
      'plan.yaml',
      '\uFEFFtitle: Site\r\ntasks:\r\n  - {title: Publish, acceptance: It is up, dependsOn: ["2"], priority: Medium}\r\n  - {title: Write, acceptance: It reads well}\r\n',
    );
    const opened = await cli.json(tm('projects', 'open', bot.number, 'Make the site', '--plan', plan));
    expect(opened).to.include({ title: 'Site', stopReason: null, turns: 0 });
    const id = opened.id.slice(-8);
    await cli.json(
      tm(
        'tasks',
        'add',
        id,
        'Announce',
        '--acceptance',
        'It is sent',
        '--depends-on',
        '1,2',
        '--priority',
        'low',
      ),
    );

    const waiting = await cli.run(tm('projects', 'wait', id));
    expect(waiting.code).to.equal(3);
    expect(waiting.stdout).to.include(
      '└─ [ ] 2. Write\n   └─ [ ] 1. Publish\n      └─ [ ] 3. Announce (low; after 1, 2)\n',
    );
    expect(waiting.stderr).to.include(`tm --profile me projects approve ${id} --version 2`);

    await cli.json(tm('tasks', 'drop', id, '3', '--reason', 'Later'));
    await cli.json(tm('projects', 'approve', id, '--version', '3'));
    const ended = await cli.run(tm('projects', 'wait', id));
    expect(ended.code).to.equal(1);
    expect(ended.stdout).to.include('Stop reason: partial').and.include('Dropped by Me: Later');
    const { tasks } = await cli.json(tm('projects', 'receipt', id));
    expect(tasks[0]).to.include({
      title: 'Publish',
      status: 'done',
      verified: false,
      evidence: 'I did it',
      attempts: 1,
    });
  });

  it('a faulty plan file names its line and its task, with no server', async () => {
    const plan = cli.file(
      'plan.yaml',
      'title: Site\ntasks:\n  - title: Write\n    acceptance: Good\n    depends_on: []\n',
    );
    const { exit, code, message } = await cli.failure(['projects', 'open', 'Bot', 'Go', '--plan', plan]);
    expect([exit, code]).to.eql([2, 'invalid_plan']);
    expect(message)
      .to.include('line 5')
      .and.include('task 1 ("Write")')
      .and.include('did you mean "dependsOn"');
  });

  it('classify needs neither a profile nor a server', async () => {
    const verdict = await cli.json(['projects', 'classify', 'BANA BİR NOT UYGULAMASI GELİŞTİR']);
    expect(verdict).to.have.all.keys('kind', 'reason').and.include({ kind: 'work' });
  });
});
