import { useState } from 'preact/hooks';
import { toDiskName } from '../../../../shared/contract/file-names.js';
import type { Attachment } from '../../../../shared/contract/schemas/attachments.js';
import { describeBytes } from '../../../../shared/words/bytes.js';
import { readFile } from '../data/files.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';
import { Icon } from '../parts/Icon.js';

/** Long enough for a browser that asks where to save it. */
const savedWithinMs = 300_000;

export function Download({ file: { id, name, bytes } }: { file: Attachment }) {
  const viewer = useViewer();
  const { run, busy } = useAction({ onPage: true });
  const [readBytes, setReadBytes] = useState(0);

  // A plain link could not carry the token.
  async function save(): Promise<void> {
    setReadBytes(0);
    const content = await readFile(viewer, id, { onBytes: setReadBytes });
    // Its address has this page's origin, so it gets a type that no browser shows or runs.
    const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: toDiskName(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), savedWithinMs);
  }

  return (
    <button class="file" aria-busy={busy} title={name} onClick={({ detail }) => detail < 2 && run(save)}>
      <Icon name="file" />
      <span class="titles">
        <span class="unseen">Download </span>
        <bdi class="clipped">{name}</bdi>
        <span class="hint">
          {busy && `${describeBytes(readBytes)} of `}
          {describeBytes(bytes)}
        </span>
      </span>
      <Icon name="download" />
    </button>
  );
}
