// A PostgreSQL whose tables lie on a file system that can really be filled: a tmpfs, in a mount namespace
// of the test's own. Its log of writes stays on the ordinary disk, since PostgreSQL stops without room for that.
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, rmSync, statfsSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { query } from './postgres.js';

const namespace = ['unshare', '--user', '--map-root-user', '--mount'];
const keeper = fileURLToPath(new URL('keep-cluster.js', import.meta.url));

export function canMountDisks() {
  const mounted = spawnSync('env', [...namespace, 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status === 0;
  if (!mounted && process.env.CI === 'true') throw new Error('A full disk needs user namespaces.');
  return mounted;
}

/** Its processes are started through `cli`, and end with it. */
export async function mountSmallDisk(cli, megabytes) {
  const folder = join(cli.home, 'small-disk');
  mkdirSync(folder);
  const hold = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && mkdir "$0/tables" && echo '{"event":"ready"}'
    while kill -0 $PPID; do sleep 0.5; done`;
  const holder = cli.start([], { command: [...namespace, 'sh', '-c', hold, folder] });
  await holder.events.seen('ready');
  const seenFromHere = `/proc/${holder.child.pid}/root${folder}`;
  const ballast = join(seenFromHere, 'ballast');
  const enter = ['nsenter', `--target=${holder.child.pid}`, '--user', '--mount', '--preserve-credentials'];
  const resize = (size) =>
    execFileSync('env', [...enter, 'mount', '--options-mode=ignore', '-o', `remount,size=${size}m`, folder]);
  return {
    folder,
    /** What goes before a command that is to see the disk. */
    enter,
    /** As `startPrivateCluster`, where the disk can be seen. */
    async startCluster(dataDir) {
      const { url, logFile, ended, stop } = await cli.ready([dataDir], {
        command: [...enter, process.execPath, keeper],
      });
      return { url, logFile, exited: ended, stop };
    },
    /** Returns the URL of a new database on the disk. */
    async createDatabase({ url }) {
      await query(url, `CREATE TABLESPACE small LOCATION '${folder}/tables'`);
      await query(url, 'CREATE DATABASE tm TABLESPACE small');
      return url.replace('/postgres?', '/tm?');
    },
    fill() {
      // The disk is memory, so a large one is made small first.
      const { bsize, blocks, bfree } = statfsSync(seenFromHere);
      resize(Math.min(megabytes, Math.ceil(((blocks - bfree) * bsize) / 2 ** 20) + 64));
      const [file, chunk] = [openSync(ballast, 'a'), Buffer.alloc(1 << 20)];
      try {
        for (;;) writeSync(file, chunk);
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      } finally {
        closeSync(file);
      }
    },
    free() {
      rmSync(ballast);
      resize(megabytes);
    },
  };
}
