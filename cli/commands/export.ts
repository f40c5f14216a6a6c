import type { Command } from 'commander';
import { run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { withProgress } from '../output/files.js';
import { counted } from '../output/format.js';

export function addExportCommand(program: Command): void {
  command(
    program,
    'export <folder>',
    'Write all that you can read into a new folder: messages as JSON lines and Markdown, and files',
    'tm export ~/tm-export',
  ).action(
    run(async ({ client, output }, folder: string) => {
      const { exportRooms } = await import('../export/export-rooms.js');
      const done = await withProgress(output, (onProgress) => exportRooms(client, folder, { onProgress }));
      const { rooms, messages, files } = done;
      await output.result(
        done,
        () =>
          `Wrote ${counted(messages, 'message')} and ${counted(files, 'file')} of ${counted(rooms, 'room')} to ${done.folder}.`,
      );
    }),
  );
}
