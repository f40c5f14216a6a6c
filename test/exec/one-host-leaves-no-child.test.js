import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'chai';
import { claimSocket } from '#dist/sdk/exec/host/claim-socket.js';
import { serve } from '#dist/sdk/exec/host/serve.js';
import { socketPath } from '#dist/sdk/exec/socket-path.js';
import { startSession, useExecHost } from '../support/exec.js';
import { refusal } from '../support/waiting.js';
import { untilGone } from '../support/liveness.js';

describe('the exec host', () => {
  const place = useExecHost();
  const hostPid = async () => Number((await place.tools.exec({ command: 'echo $PPID' })).output);

  async function stubbornPids(pty) {
    // With `set -m`, as in an interactive shell, each job has a process group of its own.
    const command = `trap '' TERM HUP; sleep 600 & first=$!; set -m; sleep 600 & echo $$ $first $!; wait`;
    const session = await startSession(place.tools, command, { pty });
    return (await session.sees(/(\d+) (\d+) (\d+)\s/)).slice(1);
  }

  for (const ending of ['shutdown', 'SIGTERM', 'SIGINT', 'SIGHUP', 'SIGKILL']) {
    it(`leaves no child after ${ending}, and a new one starts in its place`, async () => {
      const host = await hostPid();
      const children = (await Promise.all([stubbornPids(false), stubbornPids(true)])).flat();
      if (ending === 'shutdown')
        expect(await place.tools.shutdown()).to.deep.equal({ stopped: true, endedSessions: 2 });
      else process.kill(host, ending);
      await untilGone(host, ...children);
      expect(await place.tools.process({ action: 'list' })).to.deep.equal({ sessions: [] });
      expect(await hostPid()).to.not.equal(host);
    });
  }

  it('tells a waiting caller that it died', async () => {
    expect((await refusal(place.tools.exec({ command: 'kill -9 $PPID; sleep 600' }))).code).to.equal(
      'exec_host_lost',
    );
  });

  it('is one host for several first calls at once, whether or not a dead one left its socket', async () => {
    const script = `
      import { toolsOf } from '#dist/sdk/exec/tools.js';
      console.log((await toolsOf({ configDir: process.argv[1] }).exec({ command: 'echo $PPID' })).output);`;
    const call = () =>
      promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, place.configDir]);
    for (const ending of ['SIGTERM', 'SIGKILL']) {
      const old = await hostPid();
      process.kill(old, ending);
      await untilGone(old);
      const hosts = (await Promise.all([call(), call(), call()])).map(({ stdout }) => Number(stdout));
      expect(hosts).to.deep.equal(Array(3).fill(await hostPid()));
    }
  });

  it('is elected once, even where an earlier election was cut short', async () => {
    const path = join(place.root, 'election');
    for (const left of [path, `${path}~`]) writeFileSync(left, '');
    const servers = Array.from({ length: 10 }, () => createServer((socket) => socket.destroy()));
    const claims = await Promise.all(servers.map((server) => claimSocket(server, path)));
    for (const server of servers) server.close();
    expect(claims.filter(Boolean)).to.have.length(1);
  });

  it('ends by itself when it has nothing to do, and takes its socket along', async () => {
    const path = join(place.root, 'idle');
    await new Promise((ended) => serve(path, ended, 50));
    expect(existsSync(path)).to.equal(false);
  });

  it('listens where only this user can connect, and nowhere else', async () => {
    await hostPid();
    const path = socketPath(place.configDir);
    expect([statSync(dirname(path)).mode & 0o777, statSync(path).mode & 0o777]).to.deep.equal([0o700, 0o600]);

    const open = join(place.root, 'open');
    mkdirSync(open);
    chmodSync(open, 0o777);
    process.env.TM_EXEC_DIR = open;
    const error = await refusal(hostPid()).finally(() => delete process.env.TM_EXEC_DIR);
    expect(error.message).to.include('must be yours alone');
  });

  it('refuses a command beyond its limit', async () => {
    await Promise.all(Array.from({ length: 64 }, () => startSession(place.tools, 'sleep 600')));
    expect((await refusal(hostPid())).code).to.equal('session_limit');
  });
});
