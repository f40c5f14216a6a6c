import type { AnyMessage, Stream } from '@agentclientprotocol/sdk';
import { createJsonLines } from '../agents/json-lines.js';
import type { AgentRun } from '../agents/run-agent.js';

const isMessage = (value: unknown): value is AnyMessage => (value as Partial<AnyMessage>).jsonrpc === '2.0';

/**
 * The program's stdio as ACP messages. The SDK's `ndJsonStream` answers each stray line with an error, so a
 * program that floods its stdout with text would hold up the whole worker.
 */
export function connectStdio(run: AgentRun): Stream {
  const { readable, writable } = new TransformStream<AnyMessage, AnyMessage>();
  const received = writable.getWriter();
  // Writes are refused once the connection has closed, and nobody needs them then.
  const ignore = () => {};
  const lines = createJsonLines((value) => {
    if (isMessage(value)) received.write(value).catch(ignore);
  });
  run.readStdout(lines.write);
  void run.ended.then(() => {
    lines.end();
    received.close().catch(ignore);
  });
  return {
    readable,
    writable: new WritableStream({
      write: (message) => void run.stdin.write(`${JSON.stringify(message)}\n`),
    }),
  };
}
