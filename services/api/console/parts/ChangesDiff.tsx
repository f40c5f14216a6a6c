import { useMemo } from 'preact/hooks';
import { readFile } from '../data/files.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { Diff } from './Diff.js';
import { Fault } from './Fault.js';

/** The diff that a file holds. A file never changes, so it is read once. */
export function ChangesDiff({ fileId }: { fileId: string }) {
  const viewer = useViewer();
  const read = useMemo<{ text?: string }>(() => ({}), [fileId]);
  const { error } = useLive(
    async () => (read.text ??= await (await readFile(viewer, fileId)).text()),
    [fileId],
  );
  if (read.text !== undefined) return <Diff text={read.text} />;
  return error ? <Fault error={error} /> : <p class="hint">Reading the diff…</p>;
}
