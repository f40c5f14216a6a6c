import { StringDecoder } from 'node:string_decoder';

/**
 * Parses a stream of JSON lines, and passes over a banner or a warning among them. `node:readline` would
 * also break lines at U+2028, which JSON allows inside a string.
 */
export function createJsonLines(onValue: (value: unknown) => void) {
  const decoder = new StringDecoder();
  let unfinished = '';

  function parse(line: string): void {
    if (!/^\s*[[{]/.test(line)) return;
    let value: unknown;
    try {
      value = JSON.parse(line.trim());
    } catch {
      return;
    }
    onValue(value);
  }

  return {
    write: (chunk: Buffer): void => {
      const [first = '', ...others] = decoder.write(chunk).split('\n');
      unfinished += first;
      for (const next of others) {
        parse(unfinished);
        unfinished = next;
      }
    },
    end: (): void => parse(unfinished + decoder.end()),
  };
}
