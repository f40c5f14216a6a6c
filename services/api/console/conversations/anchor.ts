// Keeps what is being read where it is on the screen, whatever comes, goes or grows around it.
// Not every browser does so by itself, and none does at the very top or across a reload.

/** A message, and how far below the top of the view it begins. */
export interface Place {
  seq: string;
  offset: number;
}

const nearPixels = 24;

export class Anchor {
  /** None while the view follows the room's end. */
  place?: Place;
  #scroller?: HTMLElement;
  /** As it was last set or seen: any other has come from the reader. */
  #scrollTop = 0;

  constructor(
    private readonly reachesEnd: () => boolean,
    private readonly onMove: (isAway: boolean) => void,
  ) {}

  watch(scroller: HTMLElement): () => void {
    this.#scroller = scroller;
    const sizes = new ResizeObserver(() => this.hold());
    for (const box of [scroller, ...scroller.children]) sizes.observe(box);
    const gone = new AbortController();
    const options = { capture: true, signal: gone.signal };
    scroller.addEventListener('scroll', () => this.#hasMoved(scroller) && this.#note(scroller), options);
    scroller.addEventListener('click', (event) => this.#onPress(scroller, event), options);
    return () => {
      sizes.disconnect();
      gone.abort();
      this.#scroller = undefined;
    };
  }

  goTo(place: Place | undefined): void {
    this.place = place;
    this.#scrollTop = this.#scroller?.scrollTop ?? 0;
    this.hold();
  }

  /** Call it after any change to the page. */
  hold(): void {
    const scroller = this.#scroller;
    if (!scroller) return;
    // The reader has scrolled, and the event is yet to come. At the very end it is the page that has shrunk.
    if (this.#hasMoved(scroller) && distanceToEnd(scroller) > 1) {
      const moved = scroller.scrollTop - this.#scrollTop;
      if (this.place) this.place = { ...this.place, offset: this.place.offset - moved };
      else if (moved < 0) return this.#note(scroller);
    }
    const { place } = this;
    const wanted = place
      ? (messageAt(scroller, place.seq)?.offsetTop ?? 0) - place.offset
      : scroller.scrollHeight - scroller.clientHeight;
    // Even the same value would stop a smooth scroll.
    if (Math.abs(wanted - scroller.scrollTop) >= 1) scroller.scrollTop = wanted;
    this.#settle(scroller);
  }

  #hasMoved(scroller: HTMLElement): boolean {
    return scroller.scrollTop !== this.#scrollTop;
  }

  /** What opens or loads under the reader's hand must not push itself out of view. */
  #onPress(scroller: HTMLElement, { target }: Event): void {
    const pressed = target instanceof Element ? target : scroller;
    this.#note(scroller, pressed.closest('[aria-expanded], [data-keeps-place]') !== null);
  }

  #note(scroller: HTMLElement, stays = false): void {
    const { scrollTop } = scroller;
    const all = messagesIn(scroller);
    const seen =
      all.find(({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > scrollTop) ?? all.at(-1);
    const follows = !stays && this.reachesEnd() && distanceToEnd(scroller) < nearPixels;
    this.place =
      seen && !follows ? { seq: seen.dataset.seq ?? '', offset: seen.offsetTop - scrollTop } : undefined;
    this.#settle(scroller);
  }

  #settle(scroller: HTMLElement): void {
    this.#scrollTop = scroller.scrollTop;
    this.onMove(distanceToEnd(scroller) >= nearPixels);
  }
}

const distanceToEnd = ({ scrollHeight, clientHeight, scrollTop }: HTMLElement) =>
  scrollHeight - clientHeight - scrollTop;

const messagesIn = (scroller: HTMLElement) => [...scroller.querySelectorAll<HTMLElement>('[data-seq]')];

/** A later part of a long answer is found in the first. */
export function messageAt(scroller: HTMLElement, seq: string): HTMLElement | undefined {
  return messagesIn(scroller).findLast(({ dataset }) => Number(dataset.seq) <= Number(seq));
}
