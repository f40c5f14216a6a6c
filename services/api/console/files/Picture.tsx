import pLimit from 'p-limit';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isPassingFault } from '../../../../shared/contract/errors.js';
import { imageTypeOf, sniffedBytes } from '../../../../shared/contract/file-types.js';
import type { Attachment } from '../../../../shared/contract/schemas/attachments.js';
import { readFile } from '../data/files.js';
import { useViewer } from '../data/viewer.js';
import { Icon } from '../parts/Icon.js';

const largestBytes = 20_000_000;
const retryMs = 3000;
const inTurn = pLimit(2);

/** Never an SVG, which can hold a script. */
export function mayBePicture({ type, bytes }: Attachment): boolean {
  return /^image\/(png|jpeg|gif|webp)$/.test(type) && bytes <= largestBytes;
}

/** Read when it comes into view, into a frame that has its size from the start. */
export function Picture({ file: { id, name } }: { file: Attachment }) {
  const viewer = useViewer();
  const frame = useRef<HTMLButtonElement>(null);
  const large = useRef<HTMLDialogElement>(null);
  const [address, setAddress] = useState<string>();
  const [broken, setBroken] = useState(false);

  useEffect(() => {
    const gone = new AbortController();
    async function read(): Promise<void> {
      const content = await inTurn(() => readFile(viewer, id, { signal: gone.signal }));
      // The bytes decide, and not the type that the sender has claimed.
      const type = imageTypeOf(new Uint8Array(await content.slice(0, sniffedBytes).arrayBuffer()));
      if (!type || gone.signal.aborted) return setBroken(true);
      const made = URL.createObjectURL(new Blob([content], { type }));
      gone.signal.addEventListener('abort', () => URL.revokeObjectURL(made));
      setAddress(made);
    }
    const show = (): void =>
      void read().catch((error: unknown) =>
        isPassingFault(error) ? setTimeout(show, retryMs) : setBroken(true),
      );
    const watcher = new IntersectionObserver((seen) => {
      if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      show();
    });
    if (frame.current) watcher.observe(frame.current);
    return () => {
      watcher.disconnect();
      gone.abort();
    };
  }, [viewer, id]);

  if (broken) return <p class="picture hint">It cannot be shown as an image.</p>;
  return (
    <>
      <button
        class="picture"
        aria-label={`Enlarge ${name}`}
        ref={frame}
        onClick={() => address && large.current?.showModal()}
      >
        {address && <img src={address} alt="" onError={() => setBroken(true)} />}
      </button>
      <dialog class="enlarged" aria-label={name} ref={large} onClick={() => large.current?.close()}>
        <button class="button square" aria-label="Close">
          <Icon name="close" />
        </button>
        {address && <img src={address} alt={name} />}
      </dialog>
    </>
  );
}
