// A bare `tm answer`: each request that waits, and then each plan, is shown and decided in place.
import type { Project } from '../../shared/contract/schemas/projects.js';
import { TmError } from '../../shared/contract/errors.js';
import type { Context } from '../framework/context.js';
import { plansAwaitingMe } from '../input/my-projects.js';
import { describeProject, nextStep } from '../output/projects.js';
import { Style } from '../screen/style.js';
import { Prompter } from '../wizard/prompter.js';
import { openPrompts } from './terminal-prompts.js';

export async function answerInTurn(context: Context): Promise<void> {
  const { client, output, tm } = context;
  if (output.mode !== 'text' || !process.stdin.isTTY || !new Style(process.stderr).isTerminal)
    throw new TmError(
      'usage',
      `With no terminal, give a request's id from "${tm} approvals", and your answer.`,
    );
  const { prompts, close } = openPrompts(context, () => process.kill(process.pid, 'SIGINT'));
  await prompts.workOff().finally(close);

  const plans = await plansAwaitingMe(client);
  for (const { id } of plans) await decidePlan(context, await client.projects.get(id));
  if (plans.length === 0) output.hint('Nothing more waits for your answer.');
}

async function decidePlan({ client, output, tm }: Context, plan: Project): Promise<void> {
  output.hint(`\n${describeProject(plan)}`);
  const choice = await new Prompter(true, 'The plan still waits.').choice({
    flag: '',
    given: undefined,
    message: 'This plan waits for you',
    choices: [
      // First, so that an Enter which was typed ahead decides nothing.
      { value: 'later', name: 'later: leave it waiting' },
      { value: 'approve', name: 'approve: let it run' },
      { value: 'reject', name: 'reject: end the project' },
    ],
  });
  if (choice === 'reject') await client.projects.reject(plan.id);
  if (choice === 'approve')
    output.hint(nextStep(await client.projects.approve(plan.id, { version: plan.version }), tm));
}
