// A terminal's process: `main.js PROGRAM ARGS...`. Its stdin is the keyboard, its stdout the screen, and it
// ends as the program did.
import { readSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { adoptGroup } from '../../children/group.js';
import { startWatchdog } from '../../children/watchdog.js';
import { execLimits } from '../../config/exec-limits.js';
import { loadPty, variablePrefix } from './program.js';

/** What node-pty's terminal has on POSIX beyond its declared type. */
interface PosixTerminal {
  fd: number;
  setEncoding(encoding: BufferEncoding): void;
  on(event: 'end', listener: () => void): void;
}

const fullRetryMs = 10;

const [command = '', ...args] = process.argv.slice(2);
const env = Object.fromEntries(
  Object.entries(process.env)
    .filter(([name]) => name.startsWith(variablePrefix))
    .map(([name, value]) => [name.slice(variablePrefix.length), value]),
);

startWatchdog();
process.on('SIGTERM', hangUp);
const pty = loadPty().spawn(command, args, { env, cols: 120, rows: 30 });
const terminal = pty as unknown as PosixTerminal;
const group = adoptGroup(pty.pid);

function hangUp(): void {
  // An interactive shell ignores SIGTERM, and ends its jobs, which have groups of their own, on SIGHUP.
  pty.kill('SIGHUP');
  group.end(execLimits.killGraceMs);
}

// Bytes pass through as they are; the host decodes them.
terminal.setEncoding('latin1');
pty.onData((bytes) => void writeSync(1, bytes, null, 'latin1'));
// libuv takes the hang-up at the program's exit for the end of its output, while some may still be waiting.
terminal.on('end', () => {
  const buffer = Buffer.alloc(65_536);
  try {
    for (let size; (size = readSync(terminal.fd, buffer)) > 0;) writeSync(1, buffer, 0, size);
  } catch {
    // EIO is how a terminal says that nothing is left.
  }
});

pty.onExit(({ exitCode, signal }) => {
  void group.leaderExited().then(() => {
    if (!signal) process.exit(exitCode);
    process.off('SIGTERM', hangUp);
    // Node has its own use for these two, and would not die of them.
    if (signal !== constants.signals.SIGUSR1 && signal !== constants.signals.SIGPIPE)
      process.kill(process.pid, signal);
    process.exit(128 + signal);
  });
});

// Not `pipe`, which would open process.stdout and so make the writes above non-blocking.
for await (const typed of process.stdin as AsyncIterable<Buffer>) {
  for (let sent = 0; sent < typed.length;) {
    try {
      sent += writeSync(terminal.fd, typed, sent);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break;
      await sleep(fullRetryMs);
    }
  }
}
