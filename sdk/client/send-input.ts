import type { Input } from '../../shared/contract/endpoints.js';
import type { FileSource } from '../files/sources.js';
import type { TransferOptions } from '../files/transfer.js';

export interface SendOptions
  extends Omit<Input<'messages.send'>, 'room' | 'text' | 'deadline' | 'files'>, TransferOptions {
  /** With them, the text may be empty. */
  files?: FileSource[];
  deadline?: string | Date;
  /** The job on whose behalf this is sent. The message joins its chain, and is cancelled with it. */
  job?: { chain: string };
}

export function toSendInput(
  room: string,
  text: string,
  { job, deadline, ...options }: Omit<SendOptions, 'signal' | 'files' | 'onProgress'>,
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
