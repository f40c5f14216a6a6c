// A page at a time, so that memory does not grow with a room.
import { appendFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import type { TransferOptions } from '../../sdk/files/transfer.js';
import { TmError, hasCode, messageOf } from '../../shared/contract/errors.js';
import { toDiskName } from '../../shared/contract/file-names.js';
import { limits } from '../../shared/contract/limits.js';
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import { toJson } from '../output/output.js';
import { filesFolder, headOfRoom, nameInExport, toMarkdown } from './markdown.js';

export async function exportRooms(client: TerminalMessage, given: string, options: TransferOptions) {
  const done = { folder: resolve(given), rooms: 0, messages: 0, files: 0 };

  async function saveFile(file: Attachment, folder: string): Promise<void> {
    await mkdir(folder, { recursive: true });
    try {
      await client.files.save(file, join(folder, nameInExport(file)), options);
      done.files += 1;
    } catch (error) {
      // It has been erased since its message was read.
      if (!hasCode(error, 'file_not_found')) throw error;
    }
  }

  async function exportRoom(room: Room): Promise<void> {
    const folder = join(done.folder, `${toDiskName(room.name.replace(/[/\\]/g, '_'))} ${room.id}`);
    const [lines, markdown] = [join(folder, 'messages.jsonl'), join(folder, 'messages.md')];
    await mkdir(folder);
    await writeFile(markdown, headOfRoom(room));
    for (let after: string | null = '0'; after !== null;) {
      const { messages, next } = await client.getHistory(room.id, { after, limit: limits.pageItems });
      await appendFile(lines, messages.map((message) => `${toJson(message)}\n`).join(''));
      await appendFile(markdown, messages.map(toMarkdown).join(''));
      for (const file of messages.flatMap(({ payload }) => payload.files ?? []))
        await saveFile(file, join(folder, filesFolder));
      done.messages += messages.length;
      after = next;
    }
    done.rooms += 1;
  }

  const rooms = await client.rooms.list();
  try {
    await mkdir(done.folder, { recursive: true, mode: 0o700 });
    // An earlier export may hold what has been erased since.
    if ((await readdir(done.folder)).length > 0)
      throw new TmError('file_exists', `${done.folder} is not empty. Name a new folder.`);
    for (const room of rooms.filter(({ lastSeq }) => lastSeq !== '0')) await exportRoom(room);
  } catch (error) {
    if (error instanceof TmError) throw error;
    throw new TmError('file_unwritable', `Cannot export to ${done.folder}: ${messageOf(error)}`, {
      cause: error,
    });
  }
  return done;
}
