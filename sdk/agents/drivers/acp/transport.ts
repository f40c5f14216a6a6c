import type { AnyMessage, Stream } from '@agentclientprotocol/sdk';
import type { Link } from '../../stream/driver.js';

const isMessage = (value: unknown): value is AnyMessage => (value as Partial<AnyMessage>).jsonrpc === '2.0';

/**
 * The program's stdio as ACP messages. The SDK's `ndJsonStream` answers each stray line with an error, so a
 * program that floods its stdout with text would hold up the whole worker.
 */
export function connectStdio(link: Link): Stream {
  const { readable, writable } = new TransformStream<AnyMessage, AnyMessage>();
  const received = writable.getWriter();
  // Writes are refused once the connection has closed, and nobody needs them then.
  const ignore = () => {};
  link.onMessage((value) => {
    if (isMessage(value)) received.write(value).catch(ignore);
  });
  void link.ended.then(() => received.close().catch(ignore));
  return { readable, writable: new WritableStream({ write: link.send }) };
}
