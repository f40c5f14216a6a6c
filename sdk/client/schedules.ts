import type { Input } from '../../shared/contract/endpoints.js';
import type { CallOptions, Connection } from '../connection/connection.js';
import { type SendOptions, toSendInput } from './send-input.js';

export interface ScheduleOptions
  extends
    Omit<SendOptions, 'files' | 'onProgress'>,
    Pick<Input<'schedules.add'>, 'inMs' | 'cron' | 'timeZone'> {
  at?: string | Date;
}

export function schedulesOf(connection: Connection) {
  return {
    /** Takes one of `at`, `inMs` and `cron`. A message to oneself arrives as an `event`. */
    add: (to: string, text: string, { at, signal, ...options }: ScheduleOptions) =>
      connection.call(
        'schedules.add',
        { ...toSendInput(to, text, options), at: at instanceof Date ? at.toISOString() : at },
        { signal },
      ),
    list: (options?: CallOptions) =>
      connection.all((paging) => connection.call('schedules.list', paging, options)),
    remove: (id: string, options?: CallOptions) => connection.call('schedules.remove', { id }, options),
  };
}
