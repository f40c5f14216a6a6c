import type { Identity } from '../../../../shared/contract/schemas/identities.js';

const graphemes = new Intl.Segmenter();

/** People are round, and agents and groups square. The name picks the hue. */
export function Avatar({ name, kind }: { name: string; kind: Identity['kind'] | 'group' }) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return (
    <span class={`avatar ${kind}`} style={{ '--hue': hue }} aria-hidden="true">
      {kind === 'group' ? '#' : graphemes.segment(name).containing(0)?.segment.toUpperCase()}
    </span>
  );
}
