// One press makes one action. A button that acts says which action it is in `data-action`.

/** About as long as it takes to see a change and hold a click back. */
const restMs = 600;

interface Spot {
  action: string | undefined;
  box: DOMRect;
}

const actionAt = ({ target }: Event) => (target instanceof Element ? target.closest('[data-action]') : null);

const overlap = (a: DOMRect, b: DOMRect) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Drops the second click of a double click and the repeats of a held key, and rests a button that has
 * just taken the place of another action, since a press that lands on it was meant for that one.
 */
export function guardPresses(): () => void {
  const resting = new Map<HTMLElement, number>();
  let spots: Spot[] = [];

  function rest(button: HTMLElement): void {
    const wake = () => resting.delete(button) && button.removeAttribute('aria-disabled');
    clearTimeout(resting.get(button));
    resting.set(button, setTimeout(wake, restMs));
    button.setAttribute('aria-disabled', 'true');
  }

  function survey() {
    const found = [...document.querySelectorAll<HTMLElement>('[data-action]')]
      .map((button) => ({ button, action: button.dataset.action, box: button.getBoundingClientRect() }))
      .filter(({ box }) => box.bottom > 0 && box.top < innerHeight);
    spots = found;
    return found;
  }

  const changes = new MutationObserver(() => {
    const before = spots;
    for (const { button, action, box } of survey())
      if (before.some((spot) => spot.action !== action && overlap(spot.box, box))) rest(button);
  });
  changes.observe(document.body, { childList: true, subtree: true, attributeFilter: ['data-action'] });

  function onClick(event: MouseEvent): void {
    const button = actionAt(event);
    if (!button || (event.detail < 2 && !button.hasAttribute('aria-disabled'))) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.repeat && event.key === 'Enter' && actionAt(event)) event.preventDefault();
  }

  const gone = new AbortController();
  const options = { capture: true, signal: gone.signal };
  addEventListener('click', onClick, options);
  addEventListener('keydown', onKeyDown, options);
  for (const moved of ['scroll', 'resize', 'toggle']) addEventListener(moved, survey, options);
  return () => {
    gone.abort();
    changes.disconnect();
  };
}
