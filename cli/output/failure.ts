import { CommanderError } from 'commander';
import { TmError, exitCodes, messageOf } from '../../shared/contract/errors.js';
import { oneLine } from './format.js';
import { type Output, toJson } from './output.js';

/** The one place where an error becomes a line on stderr. Returns the exit code. */
export function reportFailure(error: unknown, { mode }: Output): number {
  if (error instanceof CommanderError && error.exitCode === 0) return exitCodes.done;
  // A command that only groups others has printed its help.
  if (error instanceof CommanderError && error.code === 'commander.help' && mode === 'text')
    return exitCodes.usage;
  const { code, message, kind } = toTmError(error);
  process.stderr.write(
    `${mode === 'text' ? `Error: ${oneLine(message)} [${code}]` : toJson({ error: { code, message } })}\n`,
  );
  return kind.exit;
}

function toTmError(error: unknown): TmError {
  if (error instanceof TmError) return error;
  if (!(error instanceof CommanderError)) return new TmError('internal', messageOf(error));
  if (error.code === 'commander.help')
    return new TmError('usage', 'A command is missing. Add --help to see them.');
  const fault = oneLine(error.message.replace(/^error: /, ''));
  if (error.code === 'commander.excessArguments')
    return new TmError('usage', `${fault} Put text with spaces in quotes.`);
  return new TmError(
    'usage',
    /[.?]\)?$/.test(fault) ? fault : `${fault}. Add --help for the usage and an example.`,
  );
}
