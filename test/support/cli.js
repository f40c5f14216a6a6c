// The real `tm`, as a child process with a config folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { writeProfile } from '#dist/sdk/config/profiles.js';
import { EventLog } from './waiting.js';

export const tmScript = fileURLToPath(import.meta.resolve('#dist/cli/main.js'));

export class Cli {
  /** The working folder of each command; it holds the config folder. */
  home = mkdtempSync(join(tmpdir(), 'tm-cli-'));
  configDir = join(this.home, 'config');
  #running = new Set();

  environment(variables = {}) {
    const inherited = { ...process.env };
    // Reading them slows every start of Node, and nothing here leaves the machine.
    delete inherited.NODE_EXTRA_CA_CERTS;
    return {
      ...inherited,
      TM_CONFIG_DIR: this.configDir,
      XDG_DATA_HOME: join(this.home, 'data'),
      ...variables,
    };
  }

  /** Keeps a test identity as a profile, and returns the flags that choose it. */
  profile(name, { id, number, name: shown, kind, token, connection }) {
    const profile = { server: connection.server, token, identity: { id, number, name: shown, kind } };
    writeProfile(name, profile, { overwrite: true, configDir: this.configDir });
    return ['--profile', name];
  }

  /** Writes a file under `home`, and returns its path. */
  file(name, content, mode) {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  /** A command that keeps running. `events` has its NDJSON lines; `ended` gives `{code, signal, stdout, stderr}`. */
  start(args, { input = '', env, cwd = this.home, command = [process.execPath, tmScript] } = {}) {
    const child = spawn(command[0], [...command.slice(1), ...args], { env: this.environment(env), cwd });
    child.stdin.on('error', () => {}).end(input);
    const printed = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
    const events = new EventLog();
    createInterface(child.stdout).on(
      'line',
      (line) => line.startsWith('{"event":') && events.add(JSON.parse(line)),
    );
    const ended = once(child, 'close').then(([code, signal]) => {
      this.#running.delete(stop);
      events.end(`tm ended with ${code ?? signal}: ${printed.stderr}`);
      return { code, signal, ...printed };
    });
    const stop = (signal = 'SIGINT') => (child.kill(signal), ended);
    this.#running.add(stop);
    return { child, events, printed, ended, stop };
  }

  run(args, options) {
    return this.start(args, options).ended;
  }

  /** Runs it with --json, expects success, and returns the value. */
  async json(args, options) {
    const { code, stdout, stderr } = await this.run(['--json', ...args], options);
    expect(code, stderr).to.equal(0);
    return JSON.parse(stdout);
  }

  /** Runs it with --json, expects one line of error, and returns `{exit, code, message}`. */
  async failure(args, options) {
    const { code, stdout, stderr } = await this.run(['--json', ...args], options);
    expect(stdout).to.equal('');
    expect(stderr).to.match(/^\{"error":.*\}\n$/);
    return { exit: code, ...JSON.parse(stderr).error };
  }

  /** `tm --json …` of a worker or a server, once it is ready. It also has that event's fields. */
  async ready(args, options) {
    const running = this.start(['--json', ...args], options);
    return { ...(await running.events.seen('ready')), ...running };
  }

  async stopAll() {
    await Promise.all([...this.#running].map((stop) => stop()));
  }

  async close() {
    await this.stopAll();
    rmSync(this.home, { recursive: true, force: true });
  }
}

/** Call it in a `describe`. Each test gets an empty home, and whatever it left running is stopped. */
export function useCli() {
  const cli = new Cli();
  afterEach(async () => {
    await cli.close();
    mkdirSync(cli.home, { mode: 0o700 });
  });
  after(() => cli.close());
  return cli;
}
