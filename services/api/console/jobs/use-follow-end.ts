import { useLayoutEffect, useRef } from 'preact/hooks';

const nearPixels = 40;

/** Keeps a sheet that was scrolled to its end there while `content` grows. Returns the ref for an element in it. */
export function useFollowEnd(content: unknown) {
  const inside = useRef<HTMLDivElement>(null);
  const sheet = inside.current?.closest('.sheet');
  // Read while drawing, when the sheet still has its former length.
  const wasAtEnd =
    sheet && sheet.scrollTop > 0 && sheet.scrollHeight - sheet.scrollTop - sheet.clientHeight < nearPixels;
  useLayoutEffect(() => void (wasAtEnd && sheet.scrollTo({ top: sheet.scrollHeight })), [content]);
  return inside;
}
