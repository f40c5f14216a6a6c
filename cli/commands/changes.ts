import type { Command } from 'commander';
import type { ChangesFlags } from '../changes/actions.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';

const actions = () => import('../changes/actions.js');

export function addChangeCommands(program: Command): void {
  const changes = command(
    program,
    'changes',
    'Review and merge what agents have committed in worktrees',
    'tm changes diff',
    'tm changes merge',
  );
  const naming = (usage: string, description: string, ...examples: [string, ...string[]]) =>
    command(changes, usage, description, ...examples).option(
      '--agent <name>',
      'whose changes, if several agents worked in the thread',
    );

  command(changes, 'list', 'Threads and projects with work that is not merged', 'tm changes list').action(
    run(async (context) => (await actions()).listChanges(context)),
  );
  naming(
    'diff [id]',
    "The diff of the latest work, of a project, or of a message's thread",
    'tm changes diff',
    'tm changes diff 4a29ac4a',
  ).action(
    run(async (context, id: string | undefined, flags: ChangesFlags) =>
      (await actions()).showDiff(context, id, flags),
    ),
  );
  naming(
    'merge [id]',
    'Merge the commit that was shown into the current branch here',
    'tm changes merge',
    'tm changes merge 4a29ac4a --squash',
  )
    .option('--squash', 'make one commit of it')
    .action(
      run(async (context, id: string | undefined, flags: ChangesFlags) =>
        (await actions()).mergeChanges(context, id, flags),
      ),
    );
  naming('discard <id>', 'Remove its worktree and its branch', 'tm changes discard 4a29ac4a').action(
    run(async (context, id: string, flags: ChangesFlags) =>
      (await actions()).discardChanges(context, id, flags),
    ),
  );
}
