// Picks a few small values out of JSON as it streams by, bare or in server-sent events, and keeps nothing else.
// A parser would hold the whole reply, which some providers repeat in their last event.

const [quote, backslash, comma, colon] = [0x22, 0x5c, 0x2c, 0x3a];
const [openObject, closeObject, openList, closeList] = Buffer.from('{}[]');

const longestKey = 64;
const longestValue = 64 * 1024;
const deepestPath = 3;

/** A path is keys joined by dots, and passes through lists. Returns the function that takes each chunk. */
export function pickValues(
  paths: readonly string[],
  onValue: (path: string, value: unknown) => void,
): (chunk: Buffer) => void {
  /** The latest key of each open object, down to the deepest that a path can name. */
  const keys: string[] = [];
  let [objects, lists] = [0, 0];
  let [inString, escaped] = [false, false];
  let lastString = '';
  let picking: { path: string; objects: number; lists: number; bytes: number[] } | undefined;

  function deliver({ path, bytes }: NonNullable<typeof picking>): void {
    picking = undefined;
    let value: unknown;
    try {
      value = JSON.parse(Buffer.from(bytes).toString());
    } catch {
      return;
    }
    onValue(path, value);
  }

  function readString(byte: number): void {
    if (escaped) escaped = false;
    else if (byte === backslash) escaped = true;
    else if (byte === quote) inString = false;
    if (inString && lastString.length < longestKey) lastString += String.fromCharCode(byte);
  }

  function readStructure(byte: number): void {
    if (byte === openObject) objects++;
    else if (objects === 0) return;
    else if (byte === quote) [inString, lastString] = [true, ''];
    else if (byte === closeObject) objects--;
    else if (byte === openList) lists++;
    else if (byte === closeList) lists--;
    else if (byte === colon && !picking && objects <= deepestPath) {
      keys[objects - 1] = lastString.replaceAll('.', '');
      const path = keys.slice(0, objects).join('.');
      if (paths.includes(path)) picking = { path, objects, lists, bytes: [] };
    }
  }

  return (chunk) => {
    for (let at = 0; at < chunk.length; at++) {
      // Nearly all of a reply is long text, of which only the end matters.
      if (inString && !escaped && !picking && lastString.length >= longestKey)
        while (at < chunk.length - 1 && chunk[at] !== quote && chunk[at] !== backslash) at++;
      const byte = chunk[at] as number;
      if (picking) {
        const isLevel = !inString && objects === picking.objects && lists === picking.lists;
        if (isLevel && (byte === comma || byte === closeObject)) deliver(picking);
        else if (picking.bytes.length < longestValue) picking.bytes.push(byte);
      }
      if (inString) readString(byte);
      else readStructure(byte);
    }
  };
}
