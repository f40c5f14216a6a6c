import { expect } from 'chai';
import { useCli } from '../support/cli.js';
import { inProject } from '../support/handlers.js';
import { ProcessServer } from '../support/process-server.js';
import {
  done,
  firstProject,
  nodeCheck,
  planOf,
  policyOf,
  posted,
  projectAgent,
} from '../support/projects.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

const request = 'Treat this as a project';

async function record(client, project) {
  const turns = await client.projects.turns(project.id);
  const { plans, pulses, receipts } = await posted(client, project);
  return {
    turns: turns.map(
      ({ number, step, position, outcome }) => `${number}: step ${step}, task ${position}, ${outcome}`,
    ),
    attempts: project.tasks.map(({ attempts }) => attempts),
    posted: [plans.length, pulses.length, receipts.length],
  };
}

describe('SIGKILL of the worker', function () {
  this.timeout(180_000);
  const server = useServer();
  const cli = useCli();

  it('while planning, in each turn and in a check leaves one record of each turn, and resets no counter', async () => {
    const { me, bot } = await server.pair();
    const killsOnce = `if (!fs.existsSync('killed')) fs.writeFileSync('killed', ''), process.kill(process.ppid, 9); process.exit(1)`;
    cli.file('config/config.yaml', JSON.stringify({ checks: { tests: nodeCheck(killsOnce) } }));
    const policy = policyOf({ intake_enabled: true, executor_max_task_attempts: 2, pulse_every_n_tasks: 1 });
    const args = [
      ...cli.profile('bot', bot),
      ...['worker', 'run', 'assistant', '--policy', cli.file('policy.json', JSON.stringify(policy))],
      ...['--handler', inProject('test/projects/programs/dying-handler.mjs')],
    ];
    const { messageId } = await me.send(bot.number, request, { kind: 'question' });
    for (let kills = 0; kills < 5; kills++) {
      expect((await cli.run(args)).signal).to.equal('SIGKILL');
      await server.advanceClock(60_000);
      await until(async () => (await bot.runtimes.inspect('assistant')).jobs.running === 0);
      await server.advanceClock(60_000);
    }
    cli.start(args);
    expect((await me.wait(messageId)).reply).to.include('Stop reason: partial');

    const project = await firstProject(me);
    expect(await record(me, project)).to.eql({
      turns: ['1: step 2, task 1, done', '2: step 3, task 2, no_progress', '3: step 4, task 2, dropped'],
      attempts: [1, 2],
      posted: [1, 1, 1],
    });
    expect(project.spend.calls).to.equal(9);
  });
});

describe('SIGKILL of a service', function () {
  this.timeout(180_000);
  const server = new ProcessServer({ leaseSeconds: 300 });
  before(async () => {
    await server.open();
    // A transaction that writes a matching row is held, either there or after it has sent its COMMIT.
    await server.sql(`
      CREATE TABLE stalls (moment text, pattern text);
      CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        WHILE EXISTS (SELECT FROM stalls WHERE moment = TG_ARGV[0] AND TG_TABLE_NAME || NEW::text LIKE pattern)
        LOOP PERFORM pg_sleep(0.05); END LOOP;
        RETURN NEW;
      END $$;
      ${['messages', 'jobs', 'tasks']
        .map(
          (table) => `
        CREATE TRIGGER stall_early AFTER INSERT OR UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION stall('before');
        CREATE CONSTRAINT TRIGGER stall_late AFTER INSERT OR UPDATE ON ${table} INITIALLY DEFERRED
          FOR EACH ROW EXECUTE FUNCTION stall('after');`,
        )
        .join('')}`);
  });
  afterEach(() => server.stopWorkers());
  after(() => server.close());

  /** Sends the request, and kills each service in the middle of the transaction that writes the given row. */
  async function crashThrough({ me, bot }, moment, steps) {
    for (const [, pattern] of steps)
      await server.sql('INSERT INTO stalls VALUES ($1, $2)', [moment, pattern]);
    await me.send(bot.number, request, { kind: 'question' });
    const held = `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep' AND application_name = $1`;
    for (const [service, pattern] of steps) {
      const [{ pid }] = await until(async () => {
        const rows = await server.sql(held, [`tm_${service}`]);
        return rows.length > 0 && rows;
      }, 90_000);
      await server.stop(service, 'SIGKILL');
      await server.sql('DELETE FROM stalls WHERE pattern = $1', [pattern]);
      await until(
        async () => (await server.sql('SELECT FROM pg_stat_activity WHERE pid = $1', [pid])).length === 0,
      );
      await server.start(service);
    }
    return firstProject(me);
  }

  for (const moment of ['before', 'after']) {
    it(`just ${moment} each commit leaves one of each turn, pulse and receipt`, async () => {
      const usage = { modelCalls: 1, inputTokens: 100, outputTokens: 0 };
      const agent = await projectAgent(server, {
        coreLoop: { intake_enabled: true, pulse_every_n_tasks: 1 },
        policy: { maxTokensPerDay: 300, reserveTokens: 100 },
        handler: ({ planning, task }) => ({
          ...(planning ? { plan: planOf({}, {}) } : task.lastFailure && done()),
          usage,
        }),
      });
      await server.setClock('2040-01-01T12:00:00Z');
      const project = await crashThrough(agent, moment, [
        ['scanner', 'jobs%,message,queued,%'],
        ['api', 'messages%Planned%'],
        ['api', 'tasks%no evidence%'],
        ['api', 'messages%Progress on%'],
        ['dispatcher', 'messages%Receipt for%'],
      ]);
      expect(project).to.deep.include({
        stopReason: 'budget',
        spend: { calls: 3, unreported: 0, inputTokens: 300, outputTokens: 0, costUsd: null },
      });
      expect(await record(agent.me, project)).to.eql({
        turns: ['1: step 2, task 1, no_progress', '2: step 3, task 1, done'],
        attempts: [2, 0],
        posted: [1, 1, 1],
      });
      expect(agent.jobs).to.have.length(3);
    });

    it(`just ${moment} the last turn's commit leaves one receipt`, async () => {
      const handler = ({ planning }) => (planning ? { plan: planOf({}) } : done());
      const agent = await projectAgent(server, { coreLoop: { intake_enabled: true }, handler });
      const project = await crashThrough(agent, moment, [['api', 'messages%Receipt for%']]);
      expect(await record(agent.me, project)).to.eql({
        turns: ['1: step 2, task 1, done'],
        attempts: [1],
        posted: [1, 0, 1],
      });
    });
  }
});
