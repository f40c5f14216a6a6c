// What others wrote stays text: none of it can become a heading, a link or HTML.
import { toDiskName } from '../../shared/contract/file-names.js';
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import type { Message } from '../../shared/contract/schemas/messages.js';
import type { Room } from '../../shared/contract/schemas/rooms.js';
import { stripControls } from '../../shared/text/text.js';
import { describeBytes } from '../../shared/words/bytes.js';
import { named } from '../output/format.js';

export const filesFolder = 'files';

export const nameInExport = ({ id, name }: Attachment) => `${id} ${toDiskName(name)}`;

const escaped = (text: string) => text.replace(/[\\`*_[\]<>&#|~!]/g, '\\$&');

export function headOfRoom({ name, members }: Room): string {
  return `# ${escaped(name)}\n\nMembers: ${escaped(members.map(named).join(', '))}\n`;
}

export function toMarkdown({ seq, sender, createdAt, payload }: Message): string {
  const links = (payload.files ?? []).map(
    (file) =>
      `- [${escaped(file.name)}](<${filesFolder}/${encodeURIComponent(nameInExport(file))}>) (${describeBytes(file.bytes)})`,
  );
  const parts = [
    `## ${seq}. ${escaped(named(sender))}, ${createdAt}`,
    payload.erased && '_Erased._',
    payload.text && fenced(stripControls(payload.text)),
    links.join('\n'),
  ];
  return `\n${parts.filter(Boolean).join('\n\n')}\n`;
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
