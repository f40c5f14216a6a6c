import { useState } from 'preact/hooks';
import { copyText } from './copy-text.js';
import { Icon } from './Icon.js';

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <button
      type="button"
      class="button quiet square"
      aria-label={copied ? 'Copied' : label}
      title={label}
      onClick={() => void copyText(text).then(setCopied)}
      onBlur={() => setCopied(false)}
    >
      <Icon name={copied ? 'check' : 'copy'} />
    </button>
  );
}
