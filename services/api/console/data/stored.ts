export interface Stored<Value> {
  read(): Value | undefined;
  write(value: Value | undefined): void;
}

type Where = 'sessionStorage' | 'localStorage';

const prefix = 'terminal-message.';

/** A value that outlives a reload. Where the browser allows no storage, it lasts as long as the page. */
export function stored<Value>(where: Where, name: string): Stored<Value> {
  const key = prefix + name;
  let unsaved: Value | undefined;
  return {
    read() {
      try {
        return unsaved ?? (JSON.parse(window[where].getItem(key) ?? 'null') as Value | null) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      unsaved = undefined;
      try {
        if (value === undefined) window[where].removeItem(key);
        else window[where].setItem(key, JSON.stringify(value));
      } catch {
        unsaved = value;
      }
    },
  };
}

/** Removes every value whose name starts so. */
export function forgetStored(where: Where, start: string): void {
  try {
    for (const key of Object.keys(window[where]))
      if (key.startsWith(prefix + start)) window[where].removeItem(key);
  } catch {
    // The browser allows no storage, so there is none.
  }
}
