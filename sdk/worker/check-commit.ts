// A check in a worktree sees the commit's files, and what `copy` and `setup` make of them. It sees nothing else.
import { constants, existsSync, realpathSync } from 'node:fs';
import { copyFile, lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { limits } from '../../shared/contract/limits.js';
import type { CheckRun } from '../../shared/contract/schemas/plans.js';
import { byteLength, quote } from '../../shared/text/text.js';
import { describeFailedCheck } from '../../shared/words/checks.js';
import type { Check } from '../config/check-settings.js';
import { pathBelow } from '../git/paths.js';
import type { Work } from '../git/work.js';
import { makeWayTo } from '../git/worktree.js';
import { notRun, runCheck } from './run-check.js';
import { runSetup } from './with-setup.js';
import type { Attempt } from './wrapper.js';

/** `returned` are the files of the handler's result, which are yet to be sent. */
export async function checkCommit(attempt: Attempt, work: Work, check: Check, returned: string[]) {
  const lent: { path: string; copy: string }[] = [];
  const { folders } = attempt.job;
  for (const given of returned) {
    const path = existsSync(given) ? pathBelow(work.root, realpathSync(given)) : undefined;
    if (!folders || !path || !(await lstat(given)).isFile()) continue;
    const copy = join(folders.scratch, `returned-${lent.length}`);
    await copyFile(given, copy);
    lent.push({ path, copy });
  }
  const run = await runOnCommit(attempt, work, check);
  for (const { path, copy } of lent.filter((each) => !existsSync(join(work.root, each.path))))
    await copyFile(copy, makeWayTo(work.root, path), constants.COPYFILE_EXCL);
  return run;
}

async function runOnCommit(attempt: Attempt, work: Work, check: Check): Promise<CheckRun> {
  const removed = await work.clearForCheck();
  if (!work.isSetUp) {
    const setup = await runSetup(attempt, 'Setting up again, for the check');
    // Also after a failure, or no later turn could mend what broke it.
    await work.markSetUp(setup);
    if (setup && setup.exitCode !== 0)
      return noted(
        { ...notRun(check), tail: setup.tail },
        `The setup ${describeFailedCheck(setup)} on this commit, so the check was not run.`,
      );
  }
  if (existsSync(check.cwd) && pathBelow(work.root, realpathSync(check.cwd)) === undefined)
    return noted(notRun(check), "The check's folder is a link that leads out of the worktree.");
  const run = await runCheck(check, attempt.job);
  if (run.exitCode === 0 || removed.length === 0) return run;
  const note = `The check "${check.name}" ran without what git ignores, since no commit holds it: ${quote(removed.join(', '), 300)}. It sees such files only as the worker's --setup or --copy brings them.`;
  attempt.warn?.(note);
  return noted(run, note);
}

function noted(run: CheckRun, note: string): CheckRun {
  const room = limits.checkTailBytes - byteLength(note) - 1;
  const end = Buffer.from(run.tail ?? '')
    .subarray(-room)
    .toString()
    .replaceAll('\uFFFD', '');
  return { ...run, tail: `${end}\n${note}`.trimStart() };
}
