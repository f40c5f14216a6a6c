import type { Message } from '../../../../shared/contract/schemas/messages.js';
import { useViewer } from '../data/viewer.js';
import { Uploads } from '../files/Uploads.js';
import { Markdown } from '../parts/Markdown.js';
import type { Outbox, Outgoing } from './outbox.js';
import { isMine } from './rooms.js';
import { useChanges } from './use-changes.js';

/** What has left the box and is not yet among the messages. */
export function Unsent({ outbox, messages }: { outbox: Outbox; messages: Message[] }) {
  const { me } = useViewer();
  useChanges(outbox);
  // On a slow network a message can come by before the answer to its send.
  const hasCome = ({ text, after, failed, files }: Outgoing) =>
    !failed &&
    files.every(({ id }) => id) &&
    messages.some((one) => isMine(one, me) && one.payload.text === text && BigInt(one.seq) > BigInt(after));
  return (
    <>
      {outbox.outgoing
        .filter((sent) => !hasCome(sent))
        .map((sent) => (
          <div key={sent.key} class="message mine unsent">
            <div class="bubble">
              <Markdown text={sent.text} />
              <Uploads uploads={sent.files} />
            </div>
            <p class="question">
              <span role="status" class={sent.failed ? 'failure tone-bad' : undefined}>
                {sent.failed ? 'Not sent' : 'Sending…'}
              </span>
              {sent.failed && (
                <>
                  <button
                    class="button inline"
                    data-action={`send ${sent.key}`}
                    onClick={() => outbox.deliver(sent)}
                  >
                    Send again
                  </button>
                  <button class="button inline" onClick={() => outbox.takeBack(sent)}>
                    Edit
                  </button>
                </>
              )}
            </p>
          </div>
        ))}
    </>
  );
}
