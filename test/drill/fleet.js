// The processes of the drill, and the harm that can be done to them.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { readPostmaster } from '#dist/shared/cluster/postmaster.js';
import { startPrivateCluster } from '#dist/shared/cluster/private-cluster.js';
import { Cli } from '../support/cli.js';
import { untilGone } from '../support/liveness.js';

const workerScript = fileURLToPath(new URL('worker.js', import.meta.url));
const settings = { TM_LEASE_SECONDS: '2', TM_GRANT_SECONDS: '2', TM_SWEEP_MS: '250', TM_LOG_LEVEL: 'error' };

export class Fleet {
  members = { api: [], scanner: [], dispatcher: [], worker: [] };
  #everStarted = [];

  #cli = new Cli();
  dataDir = this.#cli.home;

  /** Two of each, all at once, on an empty database. */
  async startServices() {
    this.cluster = await startPrivateCluster(this.dataDir);
    const start = (role) => (before) =>
      this.#cli.ready(['serve', role, '--port', role === 'api' && before ? new URL(before.url).port : '0'], {
        env: { ...settings, DATABASE_URL: this.cluster.url },
      });
    const roles = ['api', 'scanner', 'dispatcher'];
    await Promise.all(roles.flatMap((role) => [0, 1].map((place) => this.#start(role, place, start(role)))));
  }

  async startWorkers(tokens) {
    const start = (place) => () =>
      this.#cli.ready([this.members.api[place % 2].url, JSON.stringify(tokens)], {
        command: [process.execPath, workerScript],
      });
    await Promise.all([0, 1, 2].map((place) => this.#start('worker', place, start(place))));
  }

  async #start(role, place, start, before) {
    const member = { ...(await start(before)), role, start };
    this.members[role][place] = member;
    this.#everStarted.push(member);
  }

  async kill(role, place, downMs) {
    const member = this.members[role][place];
    await member.stop('SIGKILL');
    await sleep(downMs);
    await this.#start(role, place, member.start, member);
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

  cutListeners() {
    return this.query(
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE '% listener'`,
    );
  }

  async crashDatabase(downMs) {
    const backends = (await this.query('SELECT pid FROM pg_stat_activity')).map(({ pid }) => pid);
    process.kill((await readPostmaster(this.dataDir)).pid, 'SIGKILL');
    await Promise.all([this.cluster.exited, untilGone(...backends), sleep(downMs)]);
    this.cluster = await startPrivateCluster(this.dataDir);
  }

  async connected(use) {
    const client = new pg.Client(this.cluster.url);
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
    await Promise.all(this.#everStarted.map(({ stop }) => stop('SIGKILL')));
    await this.cluster?.stop();
    await this.#cli.close();
  }
}
