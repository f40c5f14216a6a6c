import { visible } from '../../../../shared/text/visible.js';

/** Text that a person must judge. What would hide or act on the screen is spelled out, and stands out. */
export function Visible({ text }: { text: string }) {
  const pieces = visible(text).split(/(<U\+[\dA-F]{4,6}>)/);
  return (
    <>{pieces.map((piece, index) => (index % 2 === 1 ? <mark class="spelled">{piece}</mark> : piece))}</>
  );
}
