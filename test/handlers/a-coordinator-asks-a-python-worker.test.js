// Three owners, each program in a process of its own: a person, the coordinator example, and the Python example.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect } from 'chai';
import { Cli } from '../support/cli.js';
import { inProject, pythonPath } from '../support/handlers.js';
import { ProcessServer } from '../support/process-server.js';
import { EventLog, refusal, until } from '../support/waiting.js';

describe('a coordinator that asks a Python worker of another owner', () => {
  const server = new ProcessServer();
  const cli = new Cli();
  let person, coordinator, expert, rooms, workerToken, stopCoordinator;

  async function startCoordinator() {
    const child = spawn(process.execPath, [inProject('dist/examples/agents/coordinator.js'), expert.number], {
      env: cli.environment({ TM_SERVER: server.url, TM_TOKEN: coordinator.token }),
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const events = new EventLog();
    createInterface(child.stdout).on('line', (line) => events.add(JSON.parse(line)));
    const closed = once(child, 'close').finally(() => events.end('the coordinator has exited'));
    stopCoordinator = () => (child.kill('SIGINT'), closed);
    await events.seen('ready');
  }

  function startWorker() {
    const config = { command: pythonPath(), args: [inProject('examples/agents/process-agent.py')] };
    return cli.ready(
      ['worker', 'run', 'upper', '--process', cli.file('python.json', JSON.stringify(config))],
      {
        env: { TM_SERVER: server.url, TM_TOKEN: workerToken.token },
      },
    );
  }

  const messagesIn = async (client, room) => (await client.getHistory(room)).messages;
  const textsIn = async (client, room) => (await messagesIn(client, room)).map(({ payload }) => payload.text);

  before(async () => {
    await server.open();
    person = await server.identity('Person', 'human');
    coordinator = await server.identity('Coordinator');
    expert = await server.identity('Expert');
    rooms = {
      upper: await server.befriend(person, coordinator),
      lower: await server.befriend(coordinator, expert),
    };
    workerToken = await expert.tokens.create({ scopes: ['read', 'write'] });
    await startCoordinator();
  });

  after(async () => {
    await stopCoordinator?.();
    await cli.close();
    await server.close();
  });

  it('brings each answer up exactly once, across restarts, until the token is revoked', async () => {
    const first = await startWorker();
    expect(await person.ask(coordinator.number, 'istanbul güzel')).to.include({ reply: 'İSTANBUL GÜZEL' });

    await first.stop('SIGKILL');
    const { messageId } = await person.send(coordinator.number, 'izmir', { kind: 'question' });
    await until(async () => (await textsIn(expert, rooms.lower)).includes('izmir'));
    await server.stop('api', 'SIGKILL');
    await server.start('api');
    // Its next attempt must wait for the question that is stored, and not send another.
    expect(await stopCoordinator()).to.eql([0, null]);
    await startCoordinator();
    const second = await startWorker();
    expect(second.runtimeId).to.equal(first.runtimeId);
    expect(await person.wait(messageId)).to.include({ state: 'answered', reply: 'İZMİR' });

    await server.stop('api');
    await server.start('api');
    expect(await person.ask(coordinator.number, 'iğdır')).to.include({ reply: 'İĞDIR' });

    const exchange = ['istanbul güzel', 'İSTANBUL GÜZEL', 'izmir', 'İZMİR', 'iğdır', 'İĞDIR'];
    expect(await textsIn(person, rooms.upper)).to.eql(exchange);
    expect(await textsIn(expert, rooms.lower)).to.eql(exchange);

    const stranger = await server.identity('Stranger');
    await refusal(stranger.getHistory(rooms.upper), 'room_not_found');
    await refusal(stranger.getThread(rooms.upper, messageId), 'room_not_found');
    await refusal(stranger.status(messageId), 'question_not_found');
    await refusal(stranger.runtimes.log(second.runtimeId), 'runtime_not_found');
    await refusal(person.getHistory(rooms.lower), 'room_not_found');

    await expert.tokens.revoke(workerToken.id);
    expect((await second.ended).code).to.equal(4);
  }).timeout(120_000);
});
