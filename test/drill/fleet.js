// The processes of the drill, and the wires between them.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { readPostmaster } from '#dist/shared/cluster/postmaster.js';
import { startPrivateCluster } from '#dist/shared/cluster/private-cluster.js';
import { Cli } from '../support/cli.js';
import { untilGone } from '../support/liveness.js';
import { Wire } from '../support/network.js';
import { webhookSecret } from '../support/notifications.js';
import { startPooler } from '../support/pooler.js';
import { canMountDisks, mountSmallDisk } from '../support/small-disk.js';
import { prices, startProvider } from '../support/provider.js';

const workerScript = fileURLToPath(new URL('worker.js', import.meta.url));

export const services = ['api', 'scanner', 'dispatcher'];
export const databaseTimeoutMs = 3000;

const settings = {
  TM_LEASE_SECONDS: '2',
  TM_GRANT_SECONDS: '2',
  TM_SWEEP_MS: '250',
  TM_DATABASE_TIMEOUT_SECONDS: String(databaseTimeoutMs / 1000),
  TM_LOG_LEVEL: 'error',
};

export class Fleet {
  /** Each has the `wires` through which it reaches the database, or a worker its API. */
  members = { api: [], scanner: [], dispatcher: [], worker: [], notifier: [] };
  #everStarted = [];
  #wires = [];

  #cli = new Cli();
  dataDir = this.#cli.home;

  /** If the drill itself ends early, its processes must not live on. */
  #killAll = () => this.#everStarted.forEach(({ child }) => child.kill('SIGKILL'));

  constructor() {
    process.once('exit', this.#killAll);
  }

  /** `pgbouncer` is the program's path, if the services are to go through it. */
  async startDatabase({ pgbouncer, megabytes }) {
    if (canMountDisks()) this.disk = await mountSmallDisk(this.#cli, megabytes);
    await this.#startCluster();
    this.url = this.disk ? await this.disk.createDatabase(this.cluster) : this.cluster.url;
    if (pgbouncer) this.pooler = await startPooler(pgbouncer, this.url, this.dataDir);
  }

  async #startCluster() {
    this.cluster = await (this.disk?.startCluster ?? startPrivateCluster)(this.dataDir);
  }

  /** Two of each, all at once, on an empty database. */
  async startServices() {
    await Promise.all(services.flatMap((role) => [0, 1].map((place) => this.#startService(role, place))));
  }

  async #startService(role, place) {
    const direct = await this.#wireTo(this.url);
    const pooled = this.pooler && (await this.#wireTo(this.pooler.url));
    const database = pooled
      ? { DATABASE_URL: pooled.url, TM_PREPARED_STATEMENTS: 'false', TM_LISTEN_DATABASE_URL: direct.url }
      : { DATABASE_URL: direct.url };
    const start = (before) =>
      this.#cli.ready(['serve', role, '--port', role === 'api' && before ? new URL(before.url).port : '0'], {
        env: { ...settings, ...database },
      });
    await this.#start({ role, place, start, wires: pooled ? [direct, pooled] : [direct] });
  }

  async startWorkers(tokens) {
    this.provider = await startProvider();
    this.#cli.file('config/config.yaml', JSON.stringify({ prices }));
    const options = { command: [process.execPath, workerScript], env: this.provider.variables };
    await Promise.all(
      [0, 1, 2].map(async (place) => {
        const wire = await this.#wireTo(this.members.api[place % 2].url);
        const start = () => this.#cli.ready([wire.url, JSON.stringify(tokens)], options);
        await this.#start({ role: 'worker', place, start, wires: [wire] });
      }),
    );
  }

  async startNotifier({ token, receiver }) {
    const env = { TM_SERVER: this.members.api[0].url, TM_TOKEN: token, TM_WEBHOOK_SECRET: webhookSecret };
    const start = () => this.#cli.ready(['notify', 'run', '--webhook', receiver.url], { env });
    await this.#start({ role: 'notifier', place: 0, start, wires: [] });
  }

  async #wireTo(url) {
    const wire = await Wire.to(url);
    this.#wires.push(wire);
    return wire;
  }

  async #start({ role, place, start, wires }, before) {
    const member = { ...(await start(before)), role, place, start, wires };
    this.members[role][place] = member;
    this.#everStarted.push(member);
  }

  spared() {
    return [...services, 'worker'].map((role) => this.members[role].at(-1));
  }

  async kill(role, place, downMs) {
    const member = this.members[role][place];
    await member.stop('SIGKILL');
    await sleep(downMs);
    await this.#start(member, member);
  }

  /** Returns whether any worker had frozen itself since the last thaw. */
  thaw() {
    const frozen = this.members.worker.filter(
      ({ events, thawed = 0 }) => events.named('frozen').length > thawed,
    );
    for (const member of frozen) {
      member.thawed = member.events.named('frozen').length;
      member.child.kill('SIGCONT');
    }
    return frozen.length > 0;
  }

  async crashDatabase(downMs) {
    const backends = (await this.query('SELECT pid FROM pg_stat_activity')).map(({ pid }) => pid);
    process.kill((await readPostmaster(this.dataDir)).pid, 'SIGKILL');
    await Promise.all([this.cluster.exited, untilGone(...backends), sleep(downMs)]);
    await this.#startCluster();
  }

  async connected(use) {
    // A crash of the database fails the query, and is also emitted as an event.
    const client = new pg.Client(this.url).on('error', () => {});
    await client.connect();
    return use(client).finally(() => client.end());
  }

  async query(text, values) {
    return (await this.connected((client) => client.query(text, values))).rows;
  }

  /** What the logs and the exits show, in the form of the audit's breaches. */
  breaches() {
    const lines = (text) => text.split('\n').filter(Boolean);
    return {
      'no deadlock is logged': lines(readFileSync(this.cluster.logFile, 'utf8')).filter((line) =>
        /deadlock/.test(line),
      ),
      'no process ends by itself or logs an error': this.#everStarted.flatMap(({ role, child, printed }) => [
        ...(child.exitCode === null ? [] : [`${role} exited with ${child.exitCode}`]),
        ...lines(printed.stderr).map((line) => `${role}: ${line}`),
      ]),
    };
  }

  async stop() {
    process.off('exit', this.#killAll);
    await Promise.all(this.#everStarted.map(({ stop }) => stop('SIGKILL')));
    await Promise.all([...this.#wires.map((wire) => wire.close()), this.pooler?.stop()]);
    this.provider?.close();
    await this.cluster?.stop();
    await this.#cli.close();
  }
}
