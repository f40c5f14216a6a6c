// A parent that is SIGKILLed cannot end its children, but the kernel closes its pipes. So one small shell per
// parent holds a pipe, hears the list of live groups whenever it changes, and kills the last list at EOF.
import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

// Its last loop is `findOffshoots` for the shell: after a process's name come its state, parent, group and session.
const script = `
trap '' HUP INT TERM
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
[ -n "$groups" ] && for stat in /proc/[0-9]*/stat; do
  fields=
  while read -r line; do fields=\${line##*) }; done <"$stat"
  set -- $fields
  case " $groups " in *" $4 "*) kill -s KILL -- "-$3" ;; esac
done`;

const groups = new Set<number>();
let pipe: Writable | undefined;

/** Call it before starting a child, so that no process start lies between the child's and its watch. */
export function startWatchdog(): void {
  if (pipe) return;
  const watchdog = spawn('/bin/sh', ['-c', script, 'tm-watchdog'], {
    cwd: '/',
    env: {},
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
  pipe?.write(`${[...groups].join(' ')}\n`);
}

/** Has the group killed if this process dies, until the function that it returns is called. */
export function watchGroup(groupId: number): () => void {
  groups.add(groupId);
  tellWatchdog();
  return () => {
    if (groups.delete(groupId)) tellWatchdog();
  };
}
