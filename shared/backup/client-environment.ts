// pg_dump and pg_restore never see the URL. They are told what the services make of it, and by the
// environment, since every user of the machine can read a command line.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { endpointOf, readAddress } from '../db/address.js';

/** These would lead the programs elsewhere, and the services do not read them. */
const ownVariables = /^PG(SERVICE|HOSTADDR|SSL|REQUIRESSL)/;

/** `scratch` is a folder that lasts as long as the program. */
export async function environmentFor(url: string, scratch: string): Promise<NodeJS.ProcessEnv> {
  const address = readAddress(url);
  const { host, port, user, password, database, options } = endpointOf(address.url);
  // Left unnamed, each of these files would be looked for in ~/.postgresql.
  const none = join(scratch, 'none');
  const rootCert =
    address.rootCert ?? (address.mode === 'verify-full' ? await writeNodesAuthorities(scratch) : none);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ownVariables.test(name))),
    PGHOST: host,
    PGPORT: String(port),
    PGUSER: user,
    PGPASSWORD: password ?? undefined,
    PGDATABASE: database ?? undefined,
    PGOPTIONS: options,
    PGAPPNAME: undefined,
    PGSSLMODE: address.mode,
    PGSSLROOTCERT: rootCert,
    PGSSLCERT: address.cert ?? none,
    PGSSLKEY: address.key ?? none,
    PGSSLNEGOTIATION: address.negotiation,
    PGCHANNELBINDING: address.channelBinding,
  };
}

async function writeNodesAuthorities(folder: string): Promise<string> {
  const [path, extra] = [join(folder, 'authorities.pem'), process.env.NODE_EXTRA_CA_CERTS];
  // Node too goes on without a file that it cannot read.
  const added = extra ? await readFile(extra, 'utf8').catch(() => '') : '';
  await writeFile(path, [...rootCertificates, added].join('\n'));
  return path;
}
