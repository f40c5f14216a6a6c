import { compacted } from '../../shared/contract/compact.js';
import { stripControls } from '../../shared/text/text.js';

const readerGone = new AbortController();
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    if (stream === process.stdout) readerGone.abort();
  });
}

/** JSON leaves these control characters as they are, and a terminal obeys some of them. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/** Results go to stdout in one of the three modes, and everything else to stderr. */
export class Output {
  readonly mode: 'text' | 'json' | 'compact';
  /** Fires when whoever reads stdout has closed it. */
  readonly closed: AbortSignal = readerGone.signal;

  constructor({ json, compact }: { json?: boolean; compact?: boolean }) {
    this.mode = compact ? 'compact' : json ? 'json' : 'text';
  }

  /** A command's one result. Resolves to whether it was written out whole. */
  async result(value: unknown, text: () => string | Promise<string>): Promise<boolean> {
    if (this.mode === 'text') return write(process.stdout, stripControls(await text()));
    return write(
      process.stdout,
      this.mode === 'compact'
        ? toJson(compacted(value))
        : toJson(value, process.stdout.isTTY ? 2 : undefined),
    );
  }

  /** A result with styles of its own. Whatever others wrote in it must have been made inert already. */
  styled(text: string): Promise<boolean> {
    return write(process.stdout, text);
  }

  /** One line of a command that keeps running. */
  event(value: { event: string }, text: () => string): Promise<boolean> {
    if (this.mode === 'text') return write(process.stdout, stripControls(text()));
    return write(process.stdout, toJson(this.mode === 'compact' ? compacted(value) : value));
  }

  /** Guidance that only a person needs. */
  hint(text: string): void {
    if (this.mode === 'text') void write(process.stderr, stripControls(text));
  }

  warn(message: string): void {
    void write(
      process.stderr,
      this.mode === 'text' ? `Warning: ${stripControls(message)}` : toJson({ warning: { message } }),
    );
  }

  /** What a handler printed. */
  printed(text: string): void {
    void write(process.stderr, this.mode === 'text' ? stripControls(text) : toJson({ printed: text }));
  }

  /** A line that replaces the last one, on a terminal only. An empty one clears it. */
  progress(text: string): void {
    if (this.mode !== 'text' || !process.stderr.isTTY) return;
    process.stderr.write(`\r\u001b[K${stripControls(text).slice(0, (process.stderr.columns || 80) - 1)}`);
  }
}

function write(stream: NodeJS.WriteStream, text: string): Promise<boolean> {
  const lines = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  return new Promise((resolve) => stream.write(lines, (error) => resolve(!error)));
}
