import { useRef, useState } from 'preact/hooks';
import type { PersonRequest } from '../../../../shared/contract/schemas/requests.js';
import { visibleLine } from '../../../../shared/text/visible.js';
import { keep, readKept } from '../data/kept.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from './Fault.js';

interface Props {
  request: PersonRequest;
  /** Of a permission request: what `always` would allow. */
  always?: string;
}

const permissionLabels: Record<string, string> = {
  allow: 'Allow once',
  always: 'Always allow',
  deny: 'Deny',
};

export function RequestAnswer({ request: { messageId, kind, choices, allowText }, always }: Props) {
  const viewer = useViewer();
  const keptAs = `answer.${messageId}`;
  const form = useRef<HTMLFormElement>(null);
  const [words, setWords] = useState(readKept<string>(viewer.me.id, keptAs) ?? '');
  const { run, busy, error } = useAction();
  const isPermission = kind === 'permission';
  const text = words.trim() === '' ? undefined : words;

  function write(value: string): void {
    keep(viewer.me.id, keptAs, value || undefined);
    setWords(value);
  }

  function answer(choice?: string): void {
    run(async () => {
      await viewer.call('requests.answer', { messageId, choice, text });
      keep(viewer.me.id, keptAs, undefined);
      // The buttons are about to leave, and the keyboard goes on from their card.
      if (form.current?.contains(document.activeElement))
        form.current.parentElement?.focus({ preventScroll: true });
    });
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (text && (isPermission || allowText)) answer(isPermission ? 'deny' : undefined);
  }

  const label = isPermission
    ? 'A reason to deny it'
    : allowText
      ? 'Your answer'
      : 'A remark to go with your choice';
  return (
    <form class="request-answer" ref={form} onSubmit={submit}>
      <div class="actions">
        {choices.map((choice) => {
          // "Allow, but only…" would allow it all.
          const isBarred = isPermission && choice !== 'deny' && text !== undefined;
          return (
            <button
              key={choice}
              type="button"
              class={`button ${isPermission && choice === (text ? 'deny' : 'allow') ? 'primary' : ''}`}
              data-action={`${messageId} ${choice}`}
              aria-busy={busy}
              disabled={isBarred}
              onClick={() => answer(choice)}
            >
              {isPermission ? permissionLabels[choice] : visibleLine(choice)}
            </button>
          );
        })}
        <span class="words">
          <input
            aria-label={label}
            placeholder={allowText ? label : `${label} (optional)`}
            autocomplete="off"
            dir="auto"
            value={words}
            onInput={(event) => write(event.currentTarget.value)}
          />
          {allowText && (
            <button class="button primary" data-action={messageId} aria-busy={busy} disabled={!text}>
              Answer
            </button>
          )}
        </span>
      </div>
      {always && (
        <p class="hint">
          {text
            ? 'Only a denial takes a reason. Clear it to allow.'
            : `"Always" allows ${always} for the rest of the thread.`}
        </p>
      )}
      <Fault error={error} />
    </form>
  );
}
