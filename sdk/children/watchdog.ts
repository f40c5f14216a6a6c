// A parent that is SIGKILLed cannot end its children, but the kernel closes its pipes. So one small shell per
// parent holds a pipe, hears the list of live groups whenever it changes, and kills the last list at EOF.
import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

// After the first kills comes `findOffshoots` for the shell. In a process's stat, its name is followed by
// its state, parent, group and session.
const script = `
trap '' HUP INT TERM
read_stat() { fields=; while read -r line; do fields=\${line##*) }; done <"$1"; }
while IFS=: read -r new_groups new_marks; do groups=$new_groups marks=$new_marks; done
[ -n "$groups" ] || exit
for group in $groups; do kill -s KILL -- "-$group"; done
sessions=$groups
for mark in $marks; do
  for environ in $(grep -lF "=$mark" /proc/[0-9]*/environ); do
    read_stat "\${environ%environ}stat"
    set -- $fields
    sessions="$sessions $4"
  done
done
for stat in /proc/[0-9]*/stat; do
  read_stat "$stat"
  set -- $fields
  [ -n "$4" ] && case " $sessions " in *" $4 "*) kill -s KILL -- "-$3" ;; esac
done`;

/** Each live group's mark, if it has one. */
const groups = new Map<number, string | undefined>();
let pipe: Writable | undefined;

/** Call it before starting a child, so that no process start lies between the child's and its watch. */
export function startWatchdog(): void {
  if (pipe) return;
  const watchdog = spawn('/bin/sh', ['-c', script, 'tm-watchdog'], {
    cwd: '/',
    env: { PATH: process.env.PATH && `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.unref();
  // If it cannot start (no free process or descriptor), the next change of the list tries again.
  watchdog.on('error', () => {});
  if (watchdog.pid === undefined) return;
  pipe = watchdog.stdin.on('error', () => {});
  watchdog.once('exit', () => {
    pipe = undefined;
    if (groups.size > 0) tellWatchdog();
  });
}

function tellWatchdog(): void {
  startWatchdog();
  pipe?.write(`${[...groups.keys()].join(' ')}:${[...groups.values()].join(' ')}\n`);
}

/** Has the group killed if this process dies, until the function that it returns is called. */
export function watchGroup(groupId: number, mark?: string): () => void {
  groups.set(groupId, mark);
  tellWatchdog();
  return () => {
    if (groups.delete(groupId)) tellWatchdog();
  };
}
