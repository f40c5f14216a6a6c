export interface Stored<Value> {
  read(): Value | undefined;
  write(value: Value | undefined): void;
}

/** A value that outlives a reload. Where the browser allows no storage, it lasts as long as the page. */
export function stored<Value>(where: 'sessionStorage' | 'localStorage', name: string): Stored<Value> {
  const key = `terminal-message.${name}`;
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
