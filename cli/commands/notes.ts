import type { Command } from 'commander';
import { limits } from '../../shared/contract/limits.js';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { indented, lines, quoted } from '../output/format.js';
import { textFrom } from '../input/text-input.js';
import { several, wholeNumber } from '../input/values.js';

interface NoteFlags {
  version: number;
  sources?: string[];
  text?: string;
  stdin?: boolean;
}

export function addNoteCommands(runtimes: Command): void {
  command(
    runtimes,
    'note <runtime> <room> <key>',
    "Write one of the agent's private notes on a room",
    "tm runtimes note assistant 1234567897 language --version 0 --text 'Prefers Turkish'",
  )
    .requiredOption('--version <n>', '0 to create it, its current version to update it', wholeNumber)
    .option('--text <text>', "the note's text")
    .option('--stdin', 'read the text from stdin')
    .option('--sources <ids>', 'the ids of messages that it rests on', several)
    .action(
      run(async ({ client, output }, runtime: string, room: string, key: string, flags: NoteFlags) => {
        const text = await textFrom(flags.text, flags, limits.noteBytes);
        const note = await client.runtimes.writeNote(runtime, room, {
          key,
          text,
          version: flags.version,
          sourceMessageIds: flags.sources,
        });
        await output.result(note, () => `"${note.key}" is at version ${note.version}.`);
      }),
    );

  command(
    runtimes,
    'notes <runtime> <room>',
    'Read its notes on a room',
    'tm runtimes notes assistant 1234567897',
  )
    .option(
      '--limit <n>',
      `notes in the page, up to ${limits.notePageItems}`,
      wholeNumber,
      limits.notePageItems,
    )
    .option('--after <key>', 'go on from the last page')
    .action(
      run(
        async (
          { client, output },
          runtime: string,
          room: string,
          flags: { limit: number; after?: string },
        ) => {
          const notes = await client.runtimes.getNotes(runtime, room, flags);
          await output.result(notes, () =>
            lines(
              notes
                .map(({ key, version, text }) => `${key}  (version ${version})\n${indented(text)}`)
                .join('\n\n') || 'No notes.',
              notes.length === flags.limit && `\nFor more, add: --after ${quoted(notes.at(-1)?.key ?? '')}`,
            ),
          );
        },
      ),
    );

  command(
    runtimes,
    'note-delete <runtime> <room> <key>',
    'Delete a note',
    'tm runtimes note-delete assistant 1234567897 language --version 1',
  )
    .requiredOption('--version <n>', 'its current version', wholeNumber)
    .action(
      run(async ({ client, output }, runtime: string, room: string, key: string, { version }: NoteFlags) => {
        await output.result(
          await client.runtimes.deleteNote(runtime, room, { key, version }),
          () => 'Deleted.',
        );
      }),
    );
}
