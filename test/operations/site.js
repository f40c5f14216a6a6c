// An operator's installation, for one test file: `tm` as real processes, and its users.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { builtins } from '@terminal-message/sdk';
import { Cli } from '../support/cli.js';
import { createDatabase } from '../support/postgres.js';
import { TestServer } from '../support/server.js';

export const uppercase = { handler: builtins.uppercase };

/** For a program that cannot pick its own. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

class Site extends Cli {
  #endings = [];

  atEnd(ending) {
    this.#endings.push(ending);
  }

  async emptyDatabase() {
    const { url, drop } = await createDatabase();
    this.atEnd(drop);
    return url;
  }

  serve(args, env) {
    return this.ready(['serve', ...args], { env: { TM_PORT: '0', ...env } });
  }

  /** The identities, clients and workers of a server that is already running. */
  usersOf({ url }, settings) {
    const users = Object.assign(new TestServer(settings), { url });
    this.atEnd(() => users.close());
    return users;
  }

  async close() {
    await this.stopAll();
    for (const ending of this.#endings.reverse()) await ending();
    await super.close();
  }
}

/** Call it in a `describe`. Whatever is started through it runs until that block ends. */
export function useSite() {
  const site = new Site();
  after(() => site.close());
  return site;
}

/** The variables that make `tm` act as this identity. */
export const as = ({ token, connection }) => ({ TM_TOKEN: token, TM_SERVER: connection.server });

/** A service's samples, by name with labels. */
export async function scrape(url, headers) {
  const lines = (await (await fetch(`${url}/metrics`, { headers })).text()).split('\n');
  const samples = lines.filter((line) => /^\w/.test(line)).map((line) => line.split(' '));
  return Object.fromEntries(samples.map(([name, value]) => [name, Number(value)]));
}

/** A file of deploy/, with what an operator would fill in. */
export function adapted(file, replacements) {
  let text = readFileSync(new URL(`../../deploy/${file}`, import.meta.url), 'utf8');
  for (const [given, own] of Object.entries(replacements)) {
    if (!text.includes(given)) throw new Error(`${file} no longer has ${given}`);
    text = text.replaceAll(given, own);
  }
  return text;
}
