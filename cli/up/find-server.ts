// Whether a profile's server is the embedded one, which is then started.
import { Connection } from '../../sdk/connection/connection.js';
import { TmError } from '../../shared/contract/errors.js';
import {
  type EmbeddedFlags,
  type ServerVariables,
  holdsData,
  isInUse,
  isOnThisMachine,
  localUrl,
  serverVariables,
} from '../server/embedded.js';
import { optionName } from '../worker/handler-options.js';
import type { Link } from './link/link.js';
import { readRecord, serverRecord, writeRecord } from './state/folder.js';

export interface Place {
  url: string;
  /** Only of a server that `tm up` runs. */
  dataDir?: string;
  registrationKey?: string;
}

async function answers(url: string): Promise<boolean> {
  const connection = new Connection(url);
  const answered = await connection.call('server.info', {}, { retries: 0 }).catch(() => undefined);
  connection.close();
  return answered !== undefined;
}

/** `address` is the profile's, if there is one. New settings are kept only if `use` succeeds with them. */
export async function withServer<Result>(
  link: Link,
  address: string | undefined,
  flags: EmbeddedFlags,
  use: (place: Place) => Promise<Result>,
): Promise<Result> {
  const kept = readRecord<ServerVariables>(serverRecord());
  const running = (await link.call('status')).server !== undefined;
  const isKept = kept !== undefined && (address === undefined || address === localUrl(kept));
  // A profile that `tm serve` and `tm init` made says which port that server had.
  const port =
    address && !isKept && isOnThisMachine(address) ? { TM_PORT: new URL(address).port || '80' } : {};
  const variables = serverVariables({ ...kept, ...port } as ServerVariables, flags);
  if (flags.port === '0' && isKept && running) variables.TM_PORT = kept.TM_PORT as string;

  const elsewhere = await otherServer(address, variables, isKept, running);
  if (elsewhere) {
    const [flag] = Object.entries(flags).find(([, value]) => value !== undefined) ?? [];
    if (flag === undefined) return use({ url: elsewhere });
    throw new TmError(
      'usage',
      `${optionName(flag)} is for a server that "tm up" runs, and the one at ${elsewhere} is not. Leave it out, or stop that server if it is your own "tm serve".`,
    );
  }
  try {
    variables.TM_PORT = new URL(await link.call('serve', variables)).port || '80';
    // A first start is written down at once, so that the next run finds its data whatever happens now.
    if (!kept) writeRecord(serverRecord(), variables);
    const { TM_DATA_DIR: dataDir, TM_REGISTRATION_KEY: registrationKey } = variables;
    const result = await use({ url: localUrl(variables), dataDir, registrationKey });
    writeRecord(serverRecord(), variables);
    return result;
  } catch (error) {
    if (running && kept) await link.call('serve', kept).catch(() => undefined);
    throw error;
  }
}

/** The address to use as it is, if the embedded server is not the one meant, or somebody else has started it. */
async function otherServer(
  address: string | undefined,
  variables: ServerVariables,
  isKept: boolean,
  running: boolean,
): Promise<string | undefined> {
  if (isKept && running) return undefined;
  if (isKept || address === undefined) {
    const url = address ?? localUrl(variables);
    return (await isInUse(variables)) && (await answers(url)) ? url : undefined;
  }
  const mayBeOurs = isOnThisMachine(address) && holdsData(variables);
  const isMoving = running && address !== localUrl(variables);
  return mayBeOurs && (!running || isMoving) && !(await answers(address)) ? undefined : address;
}
