// The three real services, in this process, on a database of their own.
import pg from 'pg';
import { TerminalMessage, runWorker } from '@terminal-message/sdk';
import { startApi } from '#dist/services/api/index.js';
import { startDispatcher } from '#dist/services/dispatcher/index.js';
import { startScanner } from '#dist/services/scanner/index.js';
import { createLogger } from '#dist/shared/platform/log.js';
import { loadSettings } from '#dist/shared/platform/settings.js';
import { shiftClock } from './clock.js';
import { createDatabase } from './postgres.js';
import { EventLog } from './waiting.js';

const starters = { api: startApi, scanner: startScanner, dispatcher: startDispatcher };

export class TestServer {
  #settings;
  #database;
  #pool;
  #services = [];
  #clients = [];
  #workers = [];
  url;

  constructor(settings = {}) {
    this.#settings = { port: 0, sweepMs: 100, logLevel: process.env.TEST_LOG_LEVEL ?? 'error', ...settings };
  }

  /** With no service, the database is left empty. */
  async open(services = Object.keys(starters)) {
    this.#database = await createDatabase(
      undefined,
      services.length > 0 ? process.env.TEST_MIGRATED : undefined,
    );
    this.databaseUrl = this.#database.url;
    this.#pool = new pg.Pool({ connectionString: this.databaseUrl }).on('error', () => {});
    for (const name of services) await this.start(name);
    return this;
  }

  /** One more replica of `api`, `scanner` or `dispatcher`. An API that is the only one keeps the address of the last. */
  async start(name, overrides = {}) {
    const takesOver = name === 'api' && !this.#services.some((service) => service.name === 'api');
    const port = takesOver && this.url ? { port: Number(new URL(this.url).port) } : {};
    const settings = loadSettings(
      { ...this.#settings, databaseUrl: this.databaseUrl, ...port, ...overrides },
      {},
    );
    const service = { name, ...(await this.launch(name, settings)) };
    this.#services.push(service);
    if (takesOver) this.url = service.url;
    return service;
  }

  launch(name, settings) {
    return starters[name](settings, createLogger(settings.logLevel));
  }

  replicas(name) {
    return this.#services.filter((service) => service.name === name);
  }

  /** Every replica of that service. */
  async stop(name, signal) {
    const stopping = this.replicas(name);
    this.#services = this.#services.filter((service) => service.name !== name);
    await Promise.all(stopping.map((service) => service.stop(signal)));
  }

  async close() {
    await this.stopWorkers();
    for (const client of this.#clients) client.disconnect();
    for (const name of Object.keys(starters)) await this.stop(name);
    await this.#pool?.end();
    await this.#database?.drop();
  }

  async sql(text, values) {
    return (await this.#pool.query(text, values)).rows;
  }

  /** Whether a statement that reads from `table` is waiting for a lock. */
  async isBlockedOn(table) {
    const waits = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE $1`;
    return (await this.sql(waits, [`%FROM ${table} %`])).length > 0;
  }

  /** Moves the database's clock, which goes on ticking from there. With no time, it is the real one again. */
  async setClock(time) {
    await this.sql(shiftClock(time === undefined ? 0 : new Date(time) - Date.now()));
  }

  async advanceClock(byMs) {
    const [{ now }] = await this.sql('SELECT tm_now() AS now');
    await this.setClock(now.getTime() + byMs);
  }

  client(token, server = this.url) {
    const client = new TerminalMessage({ server, token });
    this.#clients.push(client);
    return client;
  }

  /** A new identity's client, which also has its `id`, `number`, `name`, `kind` and `token`. */
  async identity(name, kind = 'agent') {
    const identity = await TerminalMessage.register(this.url, {
      name,
      kind,
      registrationKey: this.#settings.registrationKey,
    });
    return Object.assign(this.client(identity.token), identity);
  }

  /** Makes them contacts, and returns their room's id. */
  async befriend(one, other) {
    await one.contacts.request(other.number);
    return (await other.contacts.accept(one.number)).roomId;
  }

  /** A person and an agent who are contacts. */
  async pair() {
    const [me, bot] = [await this.identity('Me', 'human'), await this.identity('Bot')];
    return { me, bot, room: await this.befriend(me, bot) };
  }

  /** Resolves when `runWorker` is ready. `done` is its own promise. */
  async worker(client, options) {
    const events = new EventLog();
    const stopping = new AbortController();
    const done = runWorker(client, {
      name: 'assistant',
      signal: stopping.signal,
      onEvent: events.add,
      ...options,
    });
    const ended = done.then(
      () => events.end('the worker stopped'),
      (error) => events.end(`the worker failed: ${error.message}`),
    );
    const stop = () => (stopping.abort(), ended);
    this.#workers.push(stop);
    const { runtimeId } = await events.seen('ready');
    return { runtimeId, events, done, stop };
  }

  async stopWorkers() {
    await Promise.all(this.#workers.splice(0).map((stop) => stop()));
  }
}

/** Call it in a `describe`: its tests share one server, and each test's workers are stopped after it. */
export function useServer(settings) {
  const server = new TestServer(settings);
  before(() => server.open());
  afterEach(() => server.stopWorkers());
  after(() => server.close());
  return server;
}
