import { stripControls } from '../../../../shared/text/text.js';

const shortChars = 120;

/** An error. A long one shows how it begins, and opens to the rest. */
export function Trace({ text }: { text: string }) {
  const whole = stripControls(text).trim();
  if (whole.length <= shortChars && !whole.includes('\n'))
    return <code class="trace text tone-bad">{whole}</code>;
  return (
    <details class="trace tone-bad">
      <summary>
        <code class="clipped">{whole.split('\n', 1)[0]}</code>
      </summary>
      <pre class="text">{whole}</pre>
    </details>
  );
}
