import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { markVariable } from './environment.js';
import { adoptGroup, type ProcessGroup } from './group.js';
import { startWatchdog } from './watchdog.js';

export interface Program {
  /** Started with no shell. */
  command: string;
  args: readonly string[];
  cwd?: string;
  /** The child's whole environment. */
  env: NodeJS.ProcessEnv;
  /** Also ends the descendants that begin a POSIX session of their own. */
  marked?: boolean;
  /** Gives it a further pipe to write to, as descriptor 3. */
  withSideChannel?: boolean;
  /** Has the last word on what is started: it is how the meter and the sandbox reach a handler's program. */
  guard?: (program: Program) => Program;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Child {
  pid: number;
  /** A write to a child that has stopped reading is dropped; it never raises EPIPE. */
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  sideChannel?: Readable;
  end: ProcessGroup['end'];
  /** Resolves when the child has exited, its group is killed and its output is delivered. Never rejects. */
  ended: Promise<Exit>;
}

/** How long a descendant that left the group with `setsid` can hold the pipes open after the child's exit. */
const drainMs = 200;

/** Starts a program as the leader of its own process group. Rejects with the system's error if it cannot. */
export async function startChild(program: Program): Promise<Child> {
  const { command, args, cwd, env, marked, withSideChannel } = program.guard?.(program) ?? program;
  startWatchdog();
  const mark = marked ? randomUUID() : undefined;
  const stdio = Array<'pipe'>(withSideChannel ? 4 : 3).fill('pipe');
  const child = spawn(command, args, { cwd, env: { ...env, [markVariable]: mark }, detached: true, stdio });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  const group = adoptGroup(child.pid, mark);
  const { pid, stdin, stdout, stderr } = child;
  const sideChannel = child.stdio[3] as Readable | undefined;
  for (const stream of child.stdio) stream?.on('error', () => {});
  return { pid, stdin, stdout, stderr, sideChannel, end: group.end, ended: untilEnded(child, group) };
}

async function untilEnded(child: ChildProcessWithoutNullStreams, group: ProcessGroup): Promise<Exit> {
  const closed = new Promise((resolve) => child.once('close', resolve));
  await new Promise((resolve) => child.once('exit', resolve));
  await group.leaderExited();
  const closePipes = () => child.stdio.slice(1).forEach((stream) => stream?.destroy());
  // The immediate lets a stalled event loop read what is waiting in the pipes first.
  const drain = setTimeout(() => setImmediate(closePipes), drainMs);
  await closed;
  clearTimeout(drain);
  return { code: child.exitCode, signal: child.signalCode };
}

export function describeExit({ code, signal }: Exit): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
