// An agent's message as pieces: its text, its files, and what it has committed.
import { changeFileNames, filesBesideChanges } from '../../../../shared/contract/change-files.js';
import { TmError } from '../../../../shared/contract/errors.js';
import type { Attachment } from '../../../../shared/contract/schemas/attachments.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import { visible } from '../../../../shared/text/visible.js';
import { describeBytes } from '../../../../shared/words/bytes.js';
import { describeTotal } from '../../../../shared/words/changes.js';
import { shortName } from '../../../output/files.js';
import { telegramLimits } from '../api/limits.js';
import type { Session } from '../chat/session.js';
import { fromMarkdown } from '../text/markdown.js';
import { inert, rich } from '../text/rich.js';
import { type Piece, orElse, textFile, textPieces } from './pieces.js';

const mostMessages = 10;
/** A phone shows a message more readily than a file. */
const inlineDiffBytes = 3500;

/** `parts` are the messages in which the server holds one text. */
export function replyPieces(session: Session, parts: [Message, ...Message[]]): Piece[] {
  const [{ conversationId, messageId }] = parts;
  const text = parts.map(({ payload }) => payload.text).join('');
  const files = parts.flatMap(({ payload }) => payload.files ?? []);
  const { changes } = parts.find(({ payload }) => payload.changes)?.payload ?? {};
  const shown = textPieces(rich(fromMarkdown(text)));
  const hasWholeText = parts.some(({ payload }) => payload.wholeText);
  const rest = [
    ...textPieces(rich({ text: 'That is only its start. The file has all of it.', italic: true })),
    ...(hasWholeText ? [] : [textFile('answer.md', text)]),
  ];
  const pieces = [
    ...(shown.length > mostMessages ? [...shown.slice(0, mostMessages), ...rest] : shown).map((piece) =>
      orElse(piece, 'A part of the answer', `tm thread ${conversationId} ${messageId}`),
    ),
    ...filesBesideChanges({ files, changes }).map((file) => filePiece(session, file)),
  ];
  if (!changes) return pieces;

  const diff = files.findLast(({ name }) => name === changeFileNames.diff);
  const summary = rich(inert(`Changes on ${changes.branch} (${describeTotal(changes)}). To merge:\n`), {
    text: `tm changes merge ${messageId}`,
    code: true,
  });
  return [...pieces, ...(diff?.bytes ? [diffPiece(session, diff)] : []), ...textPieces(summary)];
}

function filePiece({ client, signal, patiently }: Session, file: Attachment): Piece {
  const { id, name, type, bytes } = file;
  const send: Piece = async (chat, manner) => {
    if (bytes > telegramLimits.uploadBytes)
      throw new TmError(
        'telegram_refused',
        `A bot can send ${describeBytes(telegramLimits.uploadBytes)} at most.`,
      );
    const data = await patiently(() => client.files.read(file, { signal }));
    return chat.sendFile(new File([data], name, { type }), manner);
  };
  return orElse(send, `${shortName(name)} (${describeBytes(bytes)})`, `tm files get ${id}`);
}

function diffPiece(session: Session, file: Attachment): Piece {
  if (file.bytes > inlineDiffBytes) return filePiece(session, file);
  const { client, signal, patiently } = session;
  const send: Piece = async (chat, manner) => {
    const diff = (await patiently(() => client.files.read(file, { signal }))).toString();
    return chat.say(rich({ text: visible(diff.replaceAll('\r\n', '\n')), pre: 'diff' }), manner);
  };
  return orElse(send, 'The diff', `tm files get ${file.id}`);
}
