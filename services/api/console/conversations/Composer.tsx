import type { RefObject } from 'preact';
import { useRef } from 'preact/hooks';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { Uploads } from '../files/Uploads.js';
import { useDrop } from '../files/use-drop.js';
import { Fault } from '../parts/Fault.js';
import { Icon } from '../parts/Icon.js';
import { KindPicker, kinds } from './KindPicker.js';
import { MentionPicker } from './MentionPicker.js';
import type { Outbox } from './outbox.js';
import { Quote } from './Quote.js';
import { useChanges } from './use-changes.js';

interface Props {
  room: Room;
  outbox: Outbox;
  field: RefObject<HTMLTextAreaElement | null>;
  onSent: () => void;
}

export function Composer({ room, outbox, field, onSent }: Props) {
  useChanges(outbox);
  const isDragging = useDrop(outbox.attach);
  const picker = useRef<HTMLInputElement>(null);
  const { text, mentions, replyTo, files } = outbox.draft;
  // Only plain text settles a question, so that is what a reply to one starts as.
  const kind = outbox.draft.kind ?? (replyTo?.isAnswer || room.kind === 'own' ? 'plain' : 'question');
  const dropReply = () => replyTo && outbox.edit({ replyTo: undefined, kind: undefined });

  function send(event: Event): void {
    event.preventDefault();
    if (outbox.send(kind, room)) onSent();
  }

  function onKeyDown(event: KeyboardEvent): void {
    // A phone's keyboard has no Shift+Enter, so there it is the button that sends.
    const isEnter = event.key === 'Enter' && !matchMedia('(pointer: coarse)').matches;
    if (isEnter && !event.shiftKey && !event.isComposing) send(event);
    if (event.key === 'Escape' && !event.isComposing) dropReply();
  }

  function onPicked(input: HTMLInputElement): void {
    outbox.attach([...(input.files ?? [])]);
    input.value = '';
    field.current?.focus();
  }

  return (
    <form class="composer" onSubmit={send}>
      <Fault error={outbox.error} />
      <div class="card">
        {replyTo && (
          <div class="replying">
            <Quote key={replyTo.messageId} room={room} messageId={replyTo.messageId} />
            <button type="button" class="button quiet square" aria-label="Do not reply" onClick={dropReply}>
              <Icon name="close" />
            </button>
          </div>
        )}
        {room.kind === 'group' && (
          <MentionPicker
            room={room}
            chosen={mentions}
            field={field}
            onChange={(mentions) => outbox.edit({ mentions })}
          />
        )}
        <Uploads uploads={files} onRemove={outbox.detach} />
        <textarea
          ref={field}
          aria-label="Message"
          placeholder={replyTo?.isAnswer && kind === 'plain' ? 'Write your answer' : kinds[kind].prompt}
          dir="auto"
          value={text}
          onInput={(event) => outbox.edit({ text: event.currentTarget.value })}
          onKeyDown={onKeyDown}
        />
        <div class="line">
          <button
            type="button"
            class="button quiet square"
            aria-label="Attach files"
            title="Attach files"
            onClick={() => picker.current?.click()}
          >
            <Icon name="attach" />
          </button>
          <input
            type="file"
            multiple
            hidden
            ref={picker}
            onChange={(event) => onPicked(event.currentTarget)}
          />
          <KindPicker kind={kind} onChange={(kind) => outbox.edit({ kind })} />
          <span class="keys hint">Enter sends, Shift+Enter starts a line</span>
          <button class="button primary">
            <Icon name="send" /> {kind === 'question' ? 'Ask' : 'Send'}
          </button>
        </div>
        {isDragging && <p class="drop-here">Drop to attach</p>}
      </div>
    </form>
  );
}
