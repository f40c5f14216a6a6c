import type { Command } from 'commander';
import { TmError } from '../../shared/contract/errors.js';
import type { ProjectSummary } from '../../shared/contract/schemas/projects.js';
import type { PersonRequest } from '../../shared/contract/schemas/requests.js';
import { quote } from '../../shared/text/text.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { plansAwaitingMe } from '../input/my-projects.js';
import { localTime } from '../output/format.js';
import { nextStep } from '../output/projects.js';
import { describeRequestEnd } from '../output/requests.js';

export function addConversationCommands(program: Command): void {
  command(program, 'chat [agent]', 'Talk with an agent, and watch it work', 'tm chat', 'tm chat coder -c')
    .option('-c, --continue', 'go on with your last thread, and show what came meanwhile')
    .action(
      run(async (context, agent: string | undefined, flags: { continue?: boolean }) =>
        (await import('../chat/chat.js')).chat(context, agent, flags.continue === true),
      ),
    );

  command(
    program,
    'logs',
    "Print the transcript of an agent's work",
    'tm logs coder --follow',
    'tm logs MESSAGE_ID',
  )
    .argument('<work>', "a message's id, or an agent for its latest job")
    .option('-f, --follow', 'go on printing as it happens')
    .action(
      run(async (context, work: string, flags: { follow?: boolean }) =>
        (await import('../chat/logs.js')).printLogs(context, work, flags.follow === true),
      ),
    );

  command(program, 'approvals', 'List the requests that wait for your answer', 'tm approvals')
    .argument('[request]', "one request's id, to see it in any state")
    .action(
      run(async (context, id: string | undefined) => {
        const { client, output } = context;
        const found = id === undefined ? await waitingRequests(context) : await client.requests.get(id);
        if (output.mode !== 'text') return void (await output.result(found, () => ''));
        await printRequests(context, [found].flat(), id === undefined ? await plansAwaitingMe(client) : []);
      }),
    );

  command(
    program,
    'answer',
    "Answer an agent's request; alone, go through all that waits for you",
    'tm answer',
    'tm answer MESSAGE_ID allow',
    "tm answer MESSAGE_ID deny 'Use pnpm.'",
    "tm answer MESSAGE_ID 'The staging database'",
  )
    .argument('[request]', 'its id, from "tm approvals"')
    .argument('[answer...]', 'one of its choices, or your own words')
    .action(
      run(async (context, id: string | undefined, words: string[]) => {
        const { client, output, tm } = context;
        if (id === undefined) return (await import('../chat/answer-in-turn.js')).answerInTurn(context);
        if (words.length === 0)
          throw new TmError(
            'usage',
            `Give the request's id and then your answer, or run "${tm} answer" alone to be shown each request.`,
          );
        const answered = await client.requests.answer(id, {
          text: words.join(' '),
          chain: process.env.TM_CHAIN || undefined,
        });
        await output.result(answered, () => describeRequestEnd(answered));
      }),
    );
}

async function waitingRequests({ client }: Context): Promise<PersonRequest[]> {
  const pages = await client.connection.all(async (paging) =>
    (await client.requests.list(paging)).map((request) => ({ id: request.messageId, request })),
  );
  return pages.map(({ request }) => request);
}

async function printRequests(
  { tm, output }: Context,
  requests: PersonRequest[],
  plans: ProjectSummary[],
): Promise<void> {
  const [{ Screen }, { requestCard }] = await Promise.all([
    import('../screen/screen.js'),
    import('../screen/request-card.js'),
  ]);
  const screen = new Screen(process.stdout);
  if (requests.length + plans.length === 0) screen.print('Nothing waits for your answer.');
  for (const request of requests) {
    const { state, messageId, expiresAt, allowText } = request;
    const next = [
      `It waits until ${localTime(expiresAt)}.`,
      `${tm} answer ${messageId} ${allowText ? 'TEXT' : 'CHOICE'}`,
    ];
    screen.print(
      '',
      requestCard(request, screen.style),
      state === 'waiting' ? next : describeRequestEnd(request),
    );
  }
  for (const plan of plans)
    screen.print('', `${quote(plan.agent.name)} has planned "${quote(plan.title)}".`, nextStep(plan, tm));
  screen.close();
  if (process.stdout.isTTY && (plans.length > 0 || requests.some(({ state }) => state === 'waiting')))
    output.hint(`\nTo be asked about each here: ${tm} answer`);
}
