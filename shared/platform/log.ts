import pino from 'pino';
import { hasCode } from '../contract/errors.js';

export type Logger = pino.Logger;

/** A database error's other fields can quote a row, and so a message's text. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause, code } = error as NodeJS.ErrnoException;
  return {
    name,
    code,
    message,
    ...(name !== 'TmError' && { stack }),
    ...(cause !== undefined && { cause: describeError(cause) }),
  };
}

const repeatAfterMs = 30_000;

/** A fault of the database fails everything at once. One warning tells of it, and the rest are for debugging. */
function warnOncePerFault(): NonNullable<pino.LoggerOptions['hooks']>['logMethod'] {
  const warnedAt = new Map<string, number>();
  return function (args, write, level) {
    const { err } = args[0] as { err?: unknown };
    if (level === pino.levels.values.warn && hasCode(err, 'unavailable')) {
      if (performance.now() - (warnedAt.get(err.message) ?? -Infinity) < repeatAfterMs)
        return this.debug(...args);
      warnedAt.set(err.message, performance.now());
    }
    write.apply(this, args);
  };
}

/** JSON lines on stderr. */
export function createLogger(level: string): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      hooks: { logMethod: warnOncePerFault() },
    },
    process.stderr,
  );
}
