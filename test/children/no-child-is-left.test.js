import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import { startChild } from '#dist/sdk/children/child.js';
import { pickVariables, withoutCredentials } from '#dist/sdk/children/environment.js';
import { findProgram } from '#dist/sdk/children/find-program.js';
import { isAlive, untilGone } from '../support/liveness.js';

const shell = (script) => startChild({ command: '/bin/sh', args: ['-c', script], env: process.env });
const firstOutput = async (stream) => String((await once(stream, 'data'))[0]).trim();

function startParent(code) {
  const preamble = `import { startChild } from '${import.meta.resolve('#dist/sdk/children/child.js')}';
    const shell = (script) => startChild({ command: '/bin/sh', args: ['-c', script], env: process.env });`;
  return spawn(process.execPath, ['--input-type=module', '-e', preamble + code], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

describe('a child process', function () {
  this.timeout(30_000);

  it('takes what it forked with it when it exits', async () => {
    const child = await shell('sleep 600 & echo $!; exit 3');
    const forked = await firstOutput(child.stdout);
    expect(await child.ended).to.eql({ code: 3, signal: null });
    await untilGone(forked);
  });

  describe('that forked a group of its own, as `timeout` does,', () => {
    const regrouping = `timeout 600 sh -c 'echo $$; exec sleep 600' & read go`;
    const endings = {
      exits: (child) => child.stdin.end('\n'),
      'is killed': (child) => child.end(),
      'is asked to stop': (child) => child.end(600_000),
    };
    for (const [ending, end] of Object.entries(endings)) {
      it(`takes that along when it ${ending}`, async () => {
        const child = await shell(regrouping);
        const forked = await firstOutput(child.stdout);
        end(child);
        await untilGone(forked);
        child.end();
        await child.ended;
      });
    }

    it('takes that along when its parent is killed, and spares the children of others', async () => {
      const bystander = await shell(regrouping);
      const spared = await firstOutput(bystander.stdout);
      const outlasting = JSON.stringify(`${regrouping}; wait`);
      const parent = startParent(`(await shell(${outlasting})).stdout.pipe(process.stdout);`);
      const forked = await firstOutput(parent.stdout);
      parent.kill('SIGKILL');
      await untilGone(forked);
      expect(isAlive(spared)).to.equal(true);
      bystander.end();
      await bystander.ended;
    });
  });

  describe('that is marked, and whose descendant begins a session of its own,', () => {
    // The sleep has no environment, and so no mark, but it stays in the session of a shell that has.
    const escaping = `setsid sh -c 'env -i sleep 600 & echo $$ $!; wait' & read go; wait`;
    const marked = {
      command: '/bin/sh',
      args: ['-c', escaping],
      env: { PATH: process.env.PATH },
      marked: true,
    };

    it('takes that along when it is ended, and spares those of another mark', async () => {
      const [child, bystander] = [await startChild(marked), await startChild(marked)];
      const [escaped, spared] = await Promise.all(
        [child, bystander].map(({ stdout }) => firstOutput(stdout)),
      );
      child.end();
      await untilGone(...escaped.split(' '));
      expect(spared.split(' ').map(isAlive)).to.eql([true, true]);
      bystander.end();
      await Promise.all([child.ended, bystander.ended]);
    });

    it('takes that along when its parent is killed', async () => {
      const parent = startParent(
        `(await startChild(${JSON.stringify(marked)})).stdout.pipe(process.stdout);`,
      );
      const escaped = await firstOutput(parent.stdout);
      parent.kill('SIGKILL');
      await untilGone(...escaped.split(' '));
    });

    it('passes the mark to no command that is meant to outlast it', () => {
      expect(withoutCredentials({ TM_RUN: 'mark', LANG: 'C' })).to.eql({ LANG: 'C' });
    });
  });

  it('has ended even if a descendant outside its group holds the pipe', async () => {
    const child = await shell(`setsid sh -c 'echo $$; exec sleep 600' & read go`);
    const escaped = Number(await firstOutput(child.stdout));
    child.stdin.end('\n');
    await child.ended;
    expect(isAlive(escaped)).to.equal(true);
    process.kill(escaped, 'SIGKILL');
  });

  it('delivers all of its output before it has ended', async () => {
    const child = await shell('head -c 3000000 /dev/zero');
    let bytes = 0;
    child.stdout.on('data', (chunk) => (bytes += chunk.length));
    await child.ended;
    expect(bytes).to.equal(3_000_000);
  });

  it('is killed after the grace if it ignores SIGTERM', async () => {
    const child = await shell(`trap '' TERM; echo ready; sleep 600`);
    await firstOutput(child.stdout);
    child.end(50);
    expect(await child.ended).to.eql({ code: null, signal: 'SIGKILL' });
  });

  it('leaves a program under a wrapper its grace to clean up', async () => {
    const child = await shell(
      `sh -c 'trap "sleep 0.1; echo cleaned; exit" TERM; echo ready >&2; while :; do sleep 0.05; done'; :`,
    );
    const output = text(child.stdout);
    await firstOutput(child.stderr);
    child.end(20_000);
    expect(await output).to.equal('cleaned\n');
    child.end();
    await child.ended;
  });

  it('may exit without reading its input', async () => {
    const child = await shell('exit 0');
    child.stdin.end(Buffer.alloc(4_000_000));
    expect((await child.ended).code).to.equal(0);
  });

  it("rejects with the system's error if it cannot start", async () => {
    const error = await startChild({ command: '/no/such/program', args: [], env: {} }).catch((e) => e);
    expect(error.code).to.equal('ENOENT');
  });

  it('is gone, with its group, when its parent is killed with SIGKILL', async () => {
    const parent = startParent(`
      await (await shell('true')).ended;
      await shell('sleep 600');
      (await shell('sleep 600 & echo $$ $!; wait')).stdout.pipe(process.stdout);`);
    const pids = (await firstOutput(parent.stdout)).split(' ');
    expect(pids.map(isAlive)).to.eql([true, true]);
    parent.kill('SIGKILL');
    await untilGone(...pids);
  });

  it('has a watchdog that does not keep the parent alive', async () => {
    const parent = startParent(`await (await shell('true')).ended;`);
    expect(await once(parent, 'exit')).to.eql([0, null]);
  });

  it('is never given a credential', () => {
    const env = { TM_TOKEN: 'secret', PGPASSWORD: 'secret', LANG: 'C' };
    expect(withoutCredentials(env)).to.eql({ LANG: 'C' });
    expect(pickVariables(['TM_TOKEN', 'LANG', 'UNSET', 'toString'], env)).to.eql({ LANG: 'C' });
  });

  it('is found on PATH only as an executable file', () => {
    expect(findProgram('sh', '/no/such/folder:/bin')).to.equal('/bin/sh');
    expect(findProgram('/bin/sh', '')).to.equal('/bin/sh');
    expect(findProgram('bin', '/')).to.equal(undefined);
    expect(findProgram(import.meta.filename)).to.equal(undefined);
  });
});
