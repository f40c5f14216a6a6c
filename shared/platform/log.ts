import pino from 'pino';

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

/** JSON lines on stderr. */
export function createLogger(level: string): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    process.stderr,
  );
}
