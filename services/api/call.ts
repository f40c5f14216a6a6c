// What an operation is given. It knows nothing of HTTP or sockets.
import type { IncomingHttpHeaders } from 'node:http';
import type { Checked, Output } from '../../shared/contract/endpoints.js';
import type { EndpointName, routes } from '../../shared/contract/routes.js';
import type { JobStore } from '../../shared/jobs/runtime-work.js';
import type { Logger } from '../../shared/platform/log.js';
import type { Settings } from '../../shared/platform/settings.js';
import type { OwnFaults } from '../../shared/service/own-faults.js';
import type { Caller } from './authenticate.js';
import type { LeaseBatcher } from './jobs/lease-batcher.js';
import type { Rates } from './rates.js';
import type { Hub } from './signals/hub.js';
import type { Presence } from './signals/presence.js';

export interface Api extends JobStore {
  settings: Settings;
  log: Logger;
  hub: Hub;
  presence: Presence;
  leases: LeaseBatcher;
  rates: Rates;
  ownFaults: OwnFaults;
}

export interface PublicCall extends Api {
  headers: IncomingHttpHeaders;
  /** On a route whose request is raw. Both throw if the body is larger than any request may be. */
  body?: { requireDeclaredToFit(): void; read(): Promise<Buffer> };
}

export interface Call extends Api {
  caller: Caller;
  /** Fires when the client has gone. */
  signal: AbortSignal;
  /** On a route whose request is raw. `bytes` is its length, if the client has declared one. */
  body?: { bytes?: number; chunks: AsyncIterable<Uint8Array> };
}

export type Operations = {
  [Name in EndpointName]: (
    input: Checked<Name>,
    call: (typeof routes)[Name]['needs'] extends 'public' ? PublicCall : Call,
  ) => Promise<Output<Name>>;
};

export const done = { ok: true } as const;
