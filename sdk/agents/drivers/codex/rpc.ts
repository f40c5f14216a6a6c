// The JSON-RPC of `codex app-server`, which leaves out the "jsonrpc" field.
import { z } from 'zod';
import type { Link } from '../../stream/driver.js';

const envelope = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** The program's own account of why it would not do what it was asked. */
export class CallRefused extends Error {}

export interface Peer {
  notified: (method: string, params: unknown) => void;
  /** Returns whether it will respond. */
  asked: (method: string, params: unknown, respond: (result: object) => void) => boolean;
}

/** Returns the function that calls a method. A call that is open when the program ends is never settled. */
export function connectRpc(link: Link, peer: Peer): (method: string, params: object) => Promise<unknown> {
  const open = new Map<unknown, (response: z.output<typeof envelope>) => void>();
  link.onMessage((value) => {
    const message = envelope.safeParse(value).data ?? {};
    const { id, method, params } = message;
    if (method === undefined) return open.get(id)?.(message);
    if (id === undefined) return peer.notified(method, params);
    if (!peer.asked(method, params, (result) => link.send({ id, result })))
      link.send({ id, error: { code: -32601, message: 'This host does not offer that.' } });
  });
  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = open.size + 1;
      open.set(id, ({ result, error }) => (error ? reject(new CallRefused(error.message)) : resolve(result)));
      link.send({ id, method, params });
    });
}
