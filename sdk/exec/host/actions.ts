// The actions of the `process` tool.
import { msUntil } from '../../../shared/async/time.js';
import { TmError } from '../../../shared/contract/errors.js';
import type { ProcessAction, ProcessCall } from '../calls.js';
import { encodeKey } from '../keys.js';
import type { ProcessResults } from '../results.js';
import type { Session } from './session.js';
import type { Sessions } from './sessions.js';
import { bracketPaste, type TerminalState } from './terminal-state.js';

/** A command's last words come just before its exit. A poll that waits a moment returns both, which saves a call. */
const settleMs = 100;

export async function act(
  sessions: Sessions,
  call: ProcessCall,
  signal: AbortSignal,
): Promise<ProcessResults[ProcessAction]> {
  if (call.action === 'list') return { sessions: sessions.list().map(({ summary }) => summary) };
  const session = sessions.get(call.sessionId ?? '');
  switch (call.action) {
    case 'poll':
      return poll(session, call.waitMs ?? 0, signal);
    case 'log':
      return session.output.page(call);
    case 'write':
      return write(session, call.data ?? '', call.eof);
    case 'send-keys':
      return write(session, keyBytes(call, terminalOf(session, call.action)));
    case 'submit':
      terminalOf(session, call.action);
      return write(session, '\r');
    case 'paste': {
      const text = call.text ?? '';
      return write(session, session.terminal && call.bracketed !== false ? bracketPaste(text) : text);
    }
    case 'kill':
      session.exitKnown.abort();
      return session.kill('killed');
    case 'clear':
      if (!session.exit)
        throw new TmError(
          'session_running',
          `Session ${session.id} is still running. Use remove to kill and forget it.`,
        );
    // falls through
    case 'remove': {
      session.exitKnown.abort();
      const exit = await session.kill('killed');
      sessions.forget(session);
      return exit;
    }
  }
}

async function poll(session: Session, waitMs: number, signal: AbortSignal): Promise<ProcessResults['poll']> {
  const until = performance.now() + waitMs;
  if (!session.output.hasUnpolled) await session.waitFor('news', waitMs, signal);
  await session.waitFor('exit', Math.min(settleMs, msUntil(until)), signal);
  // What a caller that hung up would never read stays for the next poll.
  signal.throwIfAborted();
  if (session.exit) session.exitKnown.abort();
  return { ...session.status, ...session.output.poll() };
}

function write(session: Session, input: string | Buffer, eof?: boolean): ProcessResults['write'] {
  const bytes = Buffer.from(input);
  session.write(bytes, { eof });
  return { status: 'running', bytes: bytes.length };
}

function terminalOf({ id, terminal }: Session, action: ProcessAction): TerminalState {
  if (terminal) return terminal;
  throw new TmError(
    'pty_required',
    `${action} needs a terminal, and session ${id} has none. Use write, or start it with pty: true.`,
  );
}

function keyBytes(
  { literal = '', hex = '', keys = [] }: ProcessCall,
  { applicationCursor }: TerminalState,
): Buffer {
  return Buffer.concat([
    Buffer.from(literal),
    Buffer.from(hex.replace(/0x|\s/gi, ''), 'hex'),
    Buffer.from(keys.map((key) => encodeKey(key, applicationCursor)).join('')),
  ]);
}
