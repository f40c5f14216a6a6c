import { styleText } from 'node:util';
import type { Command } from 'commander';
import { defaults, limits } from '../../shared/contract/limits.js';
import { termsOf } from '../../shared/text/search-words.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { type Moment, moment, wholeNumber } from '../input/values.js';
import { describeHit } from '../output/search.js';

interface SearchFlags {
  room?: string;
  from?: string;
  since?: Moment;
  after?: string;
  limit?: number;
}

export function addSearchCommand(program: Command): void {
  command(
    program,
    'search <words...>',
    'Find messages and files that have all the words, newest first',
    'tm search ECONNRESET --since 30d',
    `tm search '"connection reset"' --room team --from coder`,
    'tm search -- --force-with-lease',
  )
    .option('--room <room>', 'only in this room')
    .option('--from <name>', "only from this sender's name or number")
    .option('--since <time>', 'only so recent: 30d, or 2030-01-31T09:00:00Z', moment)
    .option('--after <id>', 'go on from the last page')
    .option(
      '--limit <n>',
      `messages in the page, up to ${limits.pageItems} (default: ${defaults.messagePageItems})`,
      wholeNumber,
    )
    .action(run(search));
}

async function search({ client, output }: Context, typed: string[], { since, ...flags }: SearchFlags) {
  const words = typed.join(' ');
  const found = await client.search(words, { ...flags, since: since?.at, withinMs: since?.inMs });
  if (output.mode !== 'text' || found.messages.length === 0)
    await output.result(found, () => 'Nothing found.');
  else {
    const roomIds = new Set(found.messages.map(({ conversationId }) => conversationId));
    const rooms = await Promise.all([...roomIds].map((id) => client.rooms.get(id)));
    const mark = (match: string) => styleText(['bold', 'yellow'], match, { stream: process.stdout });
    const hits = found.messages.map((message) =>
      describeHit(
        message,
        rooms.find(({ id }) => id === message.conversationId),
        termsOf(words),
        mark,
      ),
    );
    await output.styled(hits.join('\n\n'));
  }
  if (found.next) output.hint(`\nFor more, add --after ${found.next}`);
  if (found.indexing) output.hint('Some messages are still being indexed, so more may be found later.');
}
