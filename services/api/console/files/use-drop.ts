import { useEffect, useState } from 'preact/hooks';

/** Takes files that are dropped or pasted anywhere on the page. Returns whether some are being dragged over it. */
export function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    let depth = 0;
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'dragover') return;
      depth = event.type === 'dragenter' ? depth + 1 : event.type === 'drop' ? 0 : Math.max(0, depth - 1);
      setOver(depth > 0);
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    }
    function onPaste(event: ClipboardEvent): void {
      const { files = [], types = [] as string[] } = event.clipboardData ?? {};
      // An office program puts a picture of the copied text beside it.
      if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
      event.preventDefault();
      onFiles([...files]);
    }
    const gone = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: gone.signal });
    addEventListener('paste', onPaste, { signal: gone.signal });
    return () => gone.abort();
  }, [onFiles]);
  return isOver;
}
