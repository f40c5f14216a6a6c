// The supervisor's process: one for each config folder. `tm up` starts it, and with --boot the service does.
import { mkdirSync } from 'node:fs';
import { type Socket, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { claimSocket } from '../../../sdk/exec/host/claim-socket.js';
import { TmError, exitCodes, messageOf } from '../../../shared/contract/errors.js';
import { Link } from '../link/link.js';
import { type Call, onLines, sendLine, supervisorSocket } from '../link/protocol.js';
import { upFolder } from '../state/folder.js';
import { writeLog } from './log.js';
import { type Caller, Supervisor } from './supervisor.js';
import { stamped } from './worker.js';

/** For the command that started it to connect. */
const firstCallMs = 10_000;

/** A terminal that is not being read must not fill our memory. */
const unreadBytes = 1_000_000;

const atBoot = process.argv.includes('--boot');
let release: (() => void) | undefined;

const supervisor = new Supervisor(() => {
  release?.();
  // After the last answer has been written.
  setImmediate(() => process.exit(exitCodes.done));
});

const asTmError = (error: unknown) =>
  error instanceof TmError ? error : new TmError('invalid_config', messageOf(error));

function serveCaller(socket: Socket): void {
  const caller: Caller = {
    tell: (notice) => socket.writableLength < unreadBytes && sendLine(socket, notice),
  };
  const requests = supervisor.welcome(caller);
  async function answer({ id, name, args }: Call): Promise<void> {
    try {
      sendLine(socket, { id, value: await (requests[name] as (...args: unknown[]) => unknown)(...args) });
    } catch (error) {
      sendLine(socket, { id, ...asTmError(error).toJSON() });
    }
  }
  onLines<Call>(socket, (call) => void answer(call));
  socket.on('close', () => supervisor.farewell(caller));
}

async function claim(): Promise<boolean> {
  mkdirSync(upFolder(), { recursive: true, mode: 0o700 });
  const server = createServer(serveCaller);
  release = await claimSocket(server, supervisorSocket());
  if (!release) server.close();
  return release !== undefined;
}

process.stdout.on('error', () => undefined);
process.on('uncaughtExceptionMonitor', (error) =>
  writeLog('supervisor', stamped(error.stack ?? error.message)),
);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void supervisor.end());

try {
  if (atBoot) {
    // Behind one that `tm up` started, it stands by: no job is cut, and if that one dies, this takes over.
    while (!(await claim())) await ((await Link.open())?.closed ?? sleep(100));
    supervisor.resume();
  } else {
    if (await claim()) setTimeout(() => void supervisor.endIfIdle(), firstCallMs);
    console.log('started');
  }
} catch (error) {
  console.log(JSON.stringify(asTmError(error)));
  process.exit(exitCodes.usage);
}
