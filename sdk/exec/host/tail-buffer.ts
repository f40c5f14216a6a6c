export interface Piece {
  text: string;
  /** Places it among the pieces of another buffer. */
  order: number;
}

/** The text from `start` on, less half a character if `start` falls inside one. */
export function sliceFrom(text: string, start: number): string {
  const rest = text.slice(Math.max(0, start));
  return /^[\udc00-\udfff]/.test(rest) ? rest.slice(1) : rest;
}

/** Keeps the end of a stream of text, and counts what it lets go. */
export class TailBuffer {
  dropped = 0;
  #pieces: Piece[] = [];
  /** Pieces before this one are spent. They are removed in bulk, since `shift` copies a long array. */
  #first = 0;
  #length = 0;

  constructor(private readonly maxChars: number) {}

  push(text: string, order = 0): void {
    this.#pieces.push({ text, order });
    this.#length += text.length;
    while (this.#length > this.maxChars) {
      const oldest = this.#pieces[this.#first]!;
      const kept = sliceFrom(oldest.text, this.#length - this.maxChars);
      this.dropped += oldest.text.length - kept.length;
      this.#length -= oldest.text.length - kept.length;
      oldest.text = kept;
      if (kept === '') this.#first += 1;
    }
    if (this.#first * 2 > this.#pieces.length) {
      this.#pieces = this.pieces;
      this.#first = 0;
    }
  }

  get pieces(): Piece[] {
    return this.#pieces.slice(this.#first);
  }
}

export function join(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).join('');
}
