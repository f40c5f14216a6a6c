import { filesBesideChanges } from '../../../../shared/contract/change-files.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import { counted, stripControls } from '../../../../shared/text/text.js';
import { Attachments } from '../files/Attachments.js';
import { Tally } from '../parts/Diff.js';
import { Folded } from '../parts/Folded.js';
import { Markdown } from '../parts/Markdown.js';
import { places } from '../route.js';
import { isLiteral } from './rooms.js';

const foldedLines = 10;

export function MessageContent({ message, isWhole }: { message: Message; isWhole: boolean }) {
  const { messageId, payload, attention } = message;
  const { text, changes } = payload;
  if (payload.erased) return <p class="erased hint">This message was erased.</p>;
  const words = isLiteral(message) ? <p class="text">{stripControls(text)}</p> : <Markdown text={text} />;
  // An answer is there to be read, while a long message of another kind is mostly a pasted log.
  const isFolded = !isWhole && attention?.kind !== 'response';
  return (
    <>
      {text !== '' &&
        (isFolded ? (
          <Folded text={text} lines={foldedLines}>
            {words}
          </Folded>
        ) : (
          words
        ))}
      {payload.wholeText && <p class="hint">This is only its start. The file has all of it.</p>}
      <Attachments files={filesBesideChanges(payload)} />
      {changes && (
        <a class="file changed" href={places.changes(messageId)}>
          <span class="titles">
            <strong>Review the changes</strong>
            <span class="clipped hint">
              {counted(changes.total.files, 'file')} on {changes.branch}
            </span>
          </span>
          <Tally {...changes.total} />
        </a>
      )}
    </>
  );
}
