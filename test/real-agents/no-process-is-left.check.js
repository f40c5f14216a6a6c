import { readFileSync, readdirSync, readlinkSync } from 'node:fs';
import { expect } from 'chai';
import { lineIn } from '../support/handlers.js';
import { isAlive } from '../support/liveness.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';
import { agents, useMachine } from './machine.js';

/** Whatever runs in the folder, or with its home, but the worker itself. */
function processesOf({ folder, home }, worker) {
  return readdirSync('/proc').filter((pid) => {
    try {
      const isTheirs =
        readlinkSync(`/proc/${pid}/cwd`) === folder || readFileSync(`/proc/${pid}/environ`).includes(home);
      return /^\d+$/.test(pid) && isTheirs && Number(pid) !== worker.child.pid;
    } catch {
      return false;
    }
  });
}

const stubborn = `setsid sh -c 'trap "" TERM HUP; echo $$ > detached; exec sleep 600' & trap '' TERM; echo $$ > shell; sleep 600`;

describe('an agent whose shell command is running', () => {
  const server = useServer();
  const current = useMachine();

  const endings = {
    'a cancel': async ({ me, messageId, worker }) => (
      await me.cancel(messageId),
      worker.events.seen('cancelled')
    ),
    'a timeout': async ({ worker }) =>
      expect(await worker.events.seen('failed')).to.include({ cause: 'timeout' }),
    'a SIGKILL of the worker': ({ worker }) => worker.stop('SIGKILL'),
  };
  const handlers = [
    ...agents.map((agent) => [agent, () => ['--agent', agent, '--access', 'full']]),
    [
      'claude by --command',
      ({ envFlags }) => [
        '--command',
        '--output',
        'claude',
        ...envFlags,
        '--',
        'claude',
        '-p',
        '--output-format=json',
        '--allowedTools=Bash',
      ],
    ],
  ];

  for (const [name, flagsOf] of handlers)
    for (const [ending, end] of Object.entries(endings))
      it(`leaves no process of ${name} behind after ${ending}`, async () => {
        const machine = current();
        const { me, bot, room } = await server.pair();
        machine.write('work.sh', stubborn);
        machine.model.script({ run: 'sh work.sh' });
        // Long enough for the slower programs to reach their command on a busy machine.
        const seconds = ending !== 'a timeout' ? 120 : ['gemini', 'opencode'].includes(name) ? 40 : 10;
        const policy = machine.policy({ maxAttempts: 1, maxHandlerSeconds: seconds });
        const worker = await machine.worker(bot, [...policy, ...flagsOf(machine)]);
        const { messageId } = await me.send(room, 'Work.', { kind: 'question' });
        await machine.model.events.seen('call');
        const pids = [await lineIn(machine.path('shell')), await lineIn(machine.path('detached'))];
        expect(processesOf(machine, worker)).to.include.members(pids);

        await end({ me, messageId, worker });
        await until(() => !processesOf(machine, worker).some(isAlive));
        expect(pids.filter(isAlive)).to.eql([]);
      });
});
