// `tm down`: stops a file's workers, and with the last file the embedded server. All data stays.
import { TmError } from '../../shared/contract/errors.js';
import type { Context } from '../framework/context.js';
import { locateFile } from './file/locate.js';
import { Link } from './link/link.js';
import { usualGraceMs } from './link/protocol.js';
import { isLeftUp, leaveUp, listApplied } from './state/applied.js';

export interface DownFlags {
  file?: string;
  all?: boolean;
  grace?: number;
}

export async function down({ output }: Context, flags: DownFlags): Promise<void> {
  const link = await Link.open();
  try {
    const status = await link?.call('status');
    const running = status ? [...status.files.map(({ file }) => file), ...status.stopping] : [];
    const known = listApplied().map(({ file }) => file);
    const files = chosenFiles(flags, known, [...new Set([...running, ...known.filter(isLeftUp)])]);
    // So that the service does not start them either.
    for (const file of files) leaveUp(file, false);
    const slow = setTimeout(
      () => output.hint('Waiting for running jobs; --grace 0s hands them back at once.'),
      3000,
    );
    const graceMs = Math.min(flags.grace ?? usualGraceMs, 2 ** 30);
    if (await link?.call('down', files, graceMs).finally(() => clearTimeout(slow))) await link?.closed;
    clearTimeout(slow);
    await output.result(
      { down: files },
      () => files.map((file) => `Down: ${file}`).join('\n') || 'Nothing was up.',
    );
  } finally {
    link?.close();
  }
}

function chosenFiles(flags: DownFlags, known: string[], up: string[]): string[] {
  if (flags.all || up.length === 0) return up;
  const file = locateFile(flags.file);
  if (known.includes(file)) return up.filter((each) => each === file);
  throw new TmError(
    'usage',
    `${file} has never been up. Give --file with one of ${up.join(', ')}, or --all.`,
  );
}
