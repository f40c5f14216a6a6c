import { useLayoutEffect, useReducer } from 'preact/hooks';

/** Draws the component again whenever the store says that it has changed. */
export function useChanges(store: { onChange: (listener: () => void) => () => void }): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => store.onChange(() => redraw()), [store]);
}
