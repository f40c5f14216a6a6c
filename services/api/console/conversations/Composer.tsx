import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from '../parts/Fault.js';
import { Icon } from '../parts/Icon.js';
import { type Kind, KindPicker, kinds } from './KindPicker.js';
import { MentionPicker } from './MentionPicker.js';
import { Quote } from './Quote.js';
import { isMine } from './rooms.js';

interface Props {
  room: Room;
  replyTo?: Message;
  onSent: () => void;
  onDropReply: () => void;
}

export function Composer({ room, replyTo, onSent, onDropReply }: Props) {
  const viewer = useViewer();
  const [text, setText] = useState(viewer.drafts.get(room.id) ?? '');
  const [chosen, setChosen] = useState<Kind>();
  const [mentions, setMentions] = useState<string[]>([]);
  const [sent, setSent] = useState(0);
  const { run, busy, error } = useAction();
  const field = useRef<HTMLTextAreaElement>(null);

  // Only plain text settles a question, so that is what a reply to one starts as.
  const answering = replyTo?.attention?.kind === 'question' && !isMine(replyTo, viewer.me);
  const kind = chosen ?? (answering || room.kind === 'own' ? 'plain' : 'question');
  // One key for one content: sending again after a lost answer stores nothing twice.
  const key = useMemo(
    () => crypto.getRandomValues(new Uint32Array(4)).join('-'),
    [text, kind, mentions, replyTo, sent],
  );

  useEffect(() => {
    setChosen(undefined);
    if (replyTo) field.current?.focus();
  }, [replyTo]);

  function write(value: string): void {
    viewer.drafts.set(room.id, value);
    setText(value);
  }

  function send(event: Event): void {
    event.preventDefault();
    if (text.trim() === '') return;
    run(async () => {
      await viewer.call('messages.send', {
        room: room.id,
        text,
        key,
        kind: kind === 'plain' ? undefined : kind,
        replyTo: replyTo?.messageId,
        mentions: mentions.length > 0 ? mentions : undefined,
      });
      // What was typed meanwhile is the start of the next message.
      const typed = viewer.drafts.get(room.id) ?? '';
      write(typed.startsWith(text) ? typed.slice(text.length) : typed);
      setSent(sent + 1);
      onSent();
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) send(event);
    if (event.key === 'Escape') onDropReply();
  }

  return (
    <form class="composer" onSubmit={send}>
      <Fault error={error} />
      <div class="card">
        {replyTo && (
          <div class="replying">
            <Quote room={room.id} messageId={replyTo.messageId} atHand={replyTo} />
            <button type="button" class="button quiet square" aria-label="Do not reply" onClick={onDropReply}>
              <Icon name="close" />
            </button>
          </div>
        )}
        {room.kind === 'group' && <MentionPicker room={room} chosen={mentions} onChange={setMentions} />}
        <textarea
          ref={field}
          aria-label="Message"
          placeholder={answering && kind === 'plain' ? 'Write your answer' : kinds[kind].prompt}
          dir="auto"
          value={text}
          onInput={(event) => write(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <div class="line">
          <KindPicker kind={kind} onChange={setChosen} />
          <span class="keys hint">Enter sends, Shift+Enter starts a line</span>
          <button class="button primary" aria-busy={busy}>
            <Icon name="send" /> {kind === 'question' ? 'Ask' : 'Send'}
          </button>
        </div>
      </div>
    </form>
  );
}
