import type { z } from 'zod';
import type { EndpointName } from './routes.js';
import { changeEndpoints } from './schemas/changes.js';
import { exitEndpoints } from './schemas/exits.js';
import { fileEndpoints } from './schemas/files.js';
import { hookEndpoints } from './schemas/hooks.js';
import { identityEndpoints } from './schemas/identities.js';
import { jobRecordEndpoints } from './schemas/job-records.js';
import { jobEndpoints } from './schemas/jobs.js';
import { messageEndpoints } from './schemas/messages.js';
import { meterEndpoints } from './schemas/meter.js';
import { noteEndpoints } from './schemas/notes.js';
import { progressEndpoints } from './schemas/progress.js';
import { ownerEndpoints } from './schemas/owners.js';
import { projectEndpoints } from './schemas/projects.js';
import { questionEndpoints } from './schemas/questions.js';
import { readerEndpoints } from './schemas/readers.js';
import { requestEndpoints } from './schemas/requests.js';
import { roomEndpoints } from './schemas/rooms.js';
import { runtimeEndpoints } from './schemas/runtimes.js';
import { scheduleEndpoints } from './schemas/schedules.js';
import { searchEndpoints } from './schemas/search.js';

export interface Endpoint {
  summary: string;
  /** Path, query and body fields together. */
  input: z.ZodType;
  output: z.ZodType;
}

export const endpoints = {
  ...identityEndpoints,
  ...ownerEndpoints,
  ...hookEndpoints,
  ...roomEndpoints,
  ...messageEndpoints,
  ...readerEndpoints,
  ...fileEndpoints,
  ...searchEndpoints,
  ...questionEndpoints,
  ...runtimeEndpoints,
  ...jobEndpoints,
  ...jobRecordEndpoints,
  ...progressEndpoints,
  ...requestEndpoints,
  ...meterEndpoints,
  ...noteEndpoints,
  ...exitEndpoints,
  ...projectEndpoints,
  ...changeEndpoints,
  ...scheduleEndpoints,
} satisfies Record<EndpointName, Endpoint>;

/** What a client passes. */
export type Input<Name extends EndpointName> = z.input<(typeof endpoints)[Name]['input']>;
/** What the server works with, after validation and defaults. */
export type Checked<Name extends EndpointName> = z.output<(typeof endpoints)[Name]['input']>;
export type Output<Name extends EndpointName> = z.output<(typeof endpoints)[Name]['output']>;
