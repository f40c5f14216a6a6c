import type { TransferOptions } from '../../sdk/files/transfer.js';
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import { quote } from '../../shared/text/text.js';
import { describeBytes } from '../../shared/words/bytes.js';
import type { Output } from './output.js';

/** A transfer that is over sooner shows nothing. */
const quietMs = 300;
const redrawMs = 100;

export const shortName = (name: string) => quote(name, 80);

/** A line for each, with the command that fetches it. Undefined if there is none. */
export function describeFiles(files: Attachment[] = [], tm = 'tm'): string | undefined {
  const described = files.map(
    ({ id, name, bytes }) => `File: ${shortName(name)} (${describeBytes(bytes)})  ${tm} files get ${id}`,
  );
  return described.join('\n') || undefined;
}

// Not `performance`, whose first use costs each `tm send` ten of Node's own modules.
const now = () => process.uptime() * 1000;

/** Shows a long transfer's progress on a terminal, and clears the line after it. */
export async function withProgress<Value>(
  output: Output,
  transfer: (onProgress: TransferOptions['onProgress']) => Promise<Value>,
): Promise<Value> {
  let drawAt = now() + quietMs;
  let isDrawn = false;
  try {
    return await transfer(({ name, bytes, total }) => {
      if (now() < drawAt) return;
      [drawAt, isDrawn] = [now() + redrawMs, true];
      const share = total
        ? `${Math.floor((100 * bytes) / total)}% of ${describeBytes(total)}`
        : describeBytes(bytes);
      output.progress(`${share}  ${shortName(name)}`);
    });
  } finally {
    if (isDrawn) output.progress('');
  }
}
