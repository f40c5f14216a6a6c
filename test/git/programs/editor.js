// Stands for a coding agent that is caught in mid-edit. Its first call never ends, and writes on and on.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [marks] = process.argv.slice(2);
const folder = process.cwd();
const someone = ['-c', 'user.name=Agent', '-c', 'user.email=agent@example.com'];

if (existsSync(join(marks, 'first'))) {
  writeFileSync('finished.txt', 'whole\n');
  writeFileSync(join(marks, 'second'), '\n');
  const waiting = setInterval(() => {
    if (existsSync(join(marks, 'hold'))) return;
    clearInterval(waiting);
    console.log('Done');
  }, 10);
} else {
  writeFileSync('a.txt', 'half');
  execFileSync('git', [...someone, 'commit', '--all', '--message', 'Half']);
  setInterval(() => {
    for (const path of ['stale.txt', join(folder, 'stale-by-path.txt')]) writeFileSync(path, 'x');
  }, 5);
  process.on('uncaughtException', () => {});
  writeFileSync('half.txt', 'half');
  writeFileSync(join(marks, 'first'), `${folder}\n`);
}
