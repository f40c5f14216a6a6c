// Which of an agent's sessions belongs to which thread or task. The sessions themselves are the program's,
// on this machine, so the index is kept here too.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { dayMs } from '../../../shared/async/time.js';
import { TmError, messageOf } from '../../../shared/contract/errors.js';
import { decimal } from '../../../shared/contract/schemas/primitives.js';
import { configDirectory } from '../../config/profiles.js';
import type { Job } from '../../worker/handler.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { acquireLock } from '../../lock/lock.js';

const session = z.object({
  id: z.string().regex(/^\w[\w-]*$/),
  /** It has been given the thread up to here. */
  seenSeq: decimal,
  /** How its own replies after that begin. */
  replies: z.array(z.object({ to: z.string(), start: z.string() })),
  /** The messages that were erased already when it was given them. */
  erasedSeqs: z.array(decimal).optional(),
  /** Its total so far, if the program reports no other. */
  costUsd: z.number().optional(),
});
export type Session = z.output<typeof session>;

export interface HeldSession {
  /** Undefined if the thread has none that can be used. */
  stored?: Session;
  save: (session: Session) => void;
  release: () => void;
}

/** `agent` and `cwd` are part of every key, since a session means nothing to another program or folder. */
export function openSessionStore(agent: string, cwd: string) {
  const folder = join(configDirectory(), 'sessions');
  const makeFolder = () => mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    makeFolder();
    forgetOld(folder);
  } catch (error) {
    throw new TmError(
      'invalid_config',
      `Sessions cannot be kept in ${folder}: ${messageOf(error)}. Set TM_CONFIG_DIR to a folder that can be written.`,
    );
  }

  return async function hold(job: Job): Promise<HeldSession> {
    const { runtimeId, threadId, task, signal } = job;
    const key = JSON.stringify([agent, job.cwd ?? cwd, runtimeId, task?.id ?? threadId]);
    const path = join(folder, createHash('sha256').update(key).digest('hex').slice(0, 32));
    makeFolder();
    const lock = await acquireLock(`${path}.lock`, signal);
    if (lock.takenFromLiving) rmSync(`${path}.json`, { force: true });
    return {
      stored: read(`${path}.json`),
      save(saved) {
        try {
          if (!lock.isHeld()) return;
          writeFileSync(`${path}.draft`, JSON.stringify(saved), { mode: 0o600 });
          renameSync(`${path}.draft`, `${path}.json`);
        } catch {
          // The thread is then replayed, which is no reason to lose this answer.
        }
      },
      release: lock.release,
    };
  };
}

function read(path: string): Session | undefined {
  try {
    return session.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

function forgetOld(folder: string): void {
  const before = Date.now() - handlerLimits.sessionDays * dayMs;
  for (const path of readdirSync(folder).map((name) => join(folder, name)))
    if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? before) < before)
      rmSync(path, { force: true });
}
