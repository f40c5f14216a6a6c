import type { Input } from '../../shared/contract/endpoints.js';
import type { CallOptions } from '../connection/connection.js';

export interface SendOptions extends Omit<Input<'messages.send'>, 'room' | 'text' | 'deadline'>, CallOptions {
  deadline?: string | Date;
  /** The job on whose behalf this is sent. The message joins its chain, and is cancelled with it. */
  job?: { chain: string };
}

export function toSendInput(
  room: string,
  text: string,
  { job, deadline, ...options }: Omit<SendOptions, 'signal'>,
): Input<'messages.send'> {
  return {
    ...options,
    room,
    text,
    key: options.key ?? crypto.randomUUID(),
    chain: options.chain ?? job?.chain,
    deadline: deadline instanceof Date ? deadline.toISOString() : deadline,
  };
}
