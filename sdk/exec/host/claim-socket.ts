// Elects one host with no lock that a crash could leave held. Each candidate listens on a path of its
// own and then hard-links it to the shared one, which succeeds once and never shows a half-made socket.
import { once } from 'node:events';
import { chmodSync, linkSync, rmSync, statSync } from 'node:fs';
import { connect, type Server } from 'node:net';
import { dirname, join } from 'node:path';

/** Makes the server the one that listens at `path`, and returns how to give that up; undefined if another does. */
export async function claimSocket(server: Server, path: string): Promise<(() => void) | undefined> {
  const own = join(dirname(path), `${crypto.randomUUID().slice(0, 13)}.new`);
  await once(server.listen(own), 'listening');
  try {
    chmodSync(own, 0o600);
    const { ino } = statSync(own);
    if (!(await claim(own, path))) return undefined;
    return () => {
      if (statSync(path, { throwIfNoEntry: false })?.ino === ino) rmSync(path);
    };
  } finally {
    rmSync(own);
  }
}

async function claim(own: string, path: string): Promise<boolean> {
  while (!link(own, path)) {
    if ((await probe(path)) === 'live') return false;
    // A killed host left its socket. Only the holder of the guard may remove it, or a slow candidate
    // could remove the winner's. The guard is claimed the same way, in case its holder was killed too.
    const guard = `${path}~`;
    if (!(await claim(own, guard))) return false;
    if ((await probe(path)) === 'dead') rmSync(path, { force: true });
    const won = link(own, path);
    rmSync(guard);
    if (won) break;
  }
  return true;
}

function link(own: string, path: string): boolean {
  try {
    linkSync(own, path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

async function probe(path: string): Promise<'live' | 'dead' | 'gone'> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return 'live';
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return 'gone';
    return code === 'ECONNREFUSED' || code === 'ENOTSOCK' ? 'dead' : 'live';
  } finally {
    socket.destroy();
  }
}
