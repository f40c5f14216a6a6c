// A file's media type. Its bytes decide, since the usual tables of extensions call a `.ts` file a video.

/** As much of a file's start as is looked at. */
export const sniffedBytes = 4096;

/** Those of the images are the four that every model takes. */
const signatures = Object.entries({
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
  'application/pdf': /^255044462d/,
  'application/zip': /^504b0304/,
  'application/gzip': /^1f8b08/,
});

const textTypes = new Map(
  Object.entries({
    csv: 'text/csv',
    diff: 'text/x-diff',
    html: 'text/html',
    json: 'application/json',
    md: 'text/markdown',
    patch: 'text/x-diff',
    svg: 'image/svg+xml',
  }),
);

export function typeOfFile(name: string, start: Uint8Array): string {
  const hex = Array.from(start.subarray(0, 12), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const [known] = signatures.find(([, signature]) => signature.test(hex)) ?? [];
  if (known) return known;
  if (!startsAsText(start)) return 'application/octet-stream';
  return textTypes.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '') ?? 'text/plain';
}

/** Whether a model can be shown a file that starts so, and then as what. */
export function imageTypeOf(start: Uint8Array): string | undefined {
  const type = typeOfFile('', start);
  return type.startsWith('image/') ? type : undefined;
}

/** It may end in the middle of a character. */
export function startsAsText(start: Uint8Array): boolean {
  try {
    const decoder = new TextDecoder('utf-8', { fatal: true });
    return !decoder.decode(start.subarray(0, sniffedBytes), { stream: true }).includes('\0');
  } catch {
    return false;
  }
}
