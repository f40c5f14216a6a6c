// What a page remembers for its entry in the tab's history, so that Back finds it as it was left.
import { useState } from 'preact/hooks';

interface Entry {
  id: number;
  /** The entry before it is the console's too. */
  isInner: boolean;
}

const memory = new Map<string, unknown>();

function currentEntry(isInner = false): Entry {
  const state = history.state as { entry?: Entry } | null;
  if (state?.entry) return state.entry;
  const entry = { id: Math.random(), isInner };
  history.replaceState({ ...state, entry }, '');
  return entry;
}

currentEntry();
addEventListener('hashchange', () => currentEntry(true));

export const canGoBack = () => currentEntry().isInner;
export const recall = (name: string) => memory.get(`${currentEntry(true).id} ${name}`);
export const remember = (name: string, value: unknown) =>
  void memory.set(`${currentEntry(true).id} ${name}`, value);

export function useRemembered<Value>(name: string, first: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (recall(name) as Value | undefined) ?? first);
  return [
    value,
    (next) => {
      remember(name, next);
      setValue(next);
    },
  ];
}
