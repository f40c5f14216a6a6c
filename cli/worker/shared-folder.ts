// Workers that edit one folder mix their changes. Each leaves a mark, so that the next can be warned.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { configDirectory } from '../../sdk/config/profiles.js';
import { isRunning } from '../../sdk/lock/lock.js';

/** Returns a warning if another worker on this machine has the folder. The mark goes when the process ends. */
export function enterFolder(folder: string, name: string): string | undefined {
  try {
    const marks = join(configDirectory(), 'folders');
    const key = createHash('sha256').update(realpathSync(folder)).digest('hex').slice(0, 16);
    const own = join(marks, `${key}.${process.pid}`);
    mkdirSync(marks, { recursive: true, mode: 0o700 });
    // Before the look, so that of two which start at once at least one sees the other.
    writeFileSync(own, name);
    process.once('exit', () => rmSync(own, { force: true }));
    const others = readdirSync(marks).flatMap((mark) => {
      const [of, pid] = mark.split('.');
      if (!isRunning(Number(pid))) rmSync(join(marks, mark), { force: true });
      else if (of === key && Number(pid) !== process.pid)
        return `"${readFileSync(join(marks, mark), 'utf8')}" (process ${pid})`;
      return [];
    });
    if (others.length === 0) return undefined;
    return `The worker ${others.join(' and ')} also works in ${folder}, so your jobs can mix their changes. Give each --worktree, or a folder of its own.`;
  } catch {
    // A config folder that cannot be written is no reason not to work.
    return undefined;
  }
}
