// Applies the file for a `tm up` that stays in the foreground, and ends, so that its memory is given back.
import { once } from 'node:events';
import { exitCodes } from '../../shared/contract/errors.js';
import { Context, type GlobalOptions } from '../framework/context.js';
import { reportFailure } from '../output/failure.js';
import { type UpFlags, up } from './up.js';

const { globals, flags } = JSON.parse(process.argv[2] ?? '') as { globals: GlobalOptions; flags: UpFlags };
const context = new Context(globals);
process.once('disconnect', () => process.exit(exitCodes.failed));
try {
  await up(context, flags, async (file) => {
    process.send?.(file);
    await once(process, 'message');
  });
} catch (error) {
  process.exitCode = reportFailure(error, context.output);
}
process.channel?.unref();
