import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { launchdPlist, systemdUnit } from '#dist/cli/up/service/units.js';
import { obtainProgram } from '../../scripts/setup/programs.js';
import { untilGone } from '../support/liveness.js';
import { until } from '../support/waiting.js';
import { useHome } from './home.js';

describe('tm service', () => {
  const home = useHome();
  const { cli } = home;
  const odd = `/opt/a b/100% "ı" $HOME & <c>\\d`;
  const start = { command: [process.execPath, `${odd}/main.js`, '--boot'], variables: { PATH: odd } };

  function verify(unit) {
    const env = { ...process.env, XDG_RUNTIME_DIR: cli.home, SYSTEMD_LOG_LEVEL: 'debug' };
    const args = ['--user', 'verify', '--man=no', unit];
    const { status, stdout, stderr } = spawnSync(obtainProgram('systemd-analyze'), args, {
      encoding: 'utf8',
      env,
    });
    return {
      status,
      dump: stdout,
      complaints: stderr.split('\n').filter((line) => line.startsWith(`${unit}:`)),
    };
  }

  it('writes a unit that systemd reads as it was meant', () => {
    const { status, dump, complaints } = verify(cli.file('good.service', systemdUnit(start)));
    expect([status, complaints]).to.eql([0, []]);
    expect(dump).to.include(`Environment: PATH=${odd}\n`).and.include('KillMode: mixed');
    expect(
      verify(cli.file('bad.service', systemdUnit(start).replace('KillMode', 'KillMood'))).complaints,
    ).to.have.length(1);
  });

  it('writes a launchd agent that a plist parser reads as it was meant', () => {
    const script =
      'import json, plistlib, sys; json.dump(plistlib.loads(sys.stdin.buffer.read()), sys.stdout)';
    expect(
      JSON.parse(execFileSync('python3', ['-c', script], { input: launchdPlist(start) })),
    ).to.deep.include({
      ProgramArguments: start.command,
      EnvironmentVariables: start.variables,
      RunAtLoad: true,
      KeepAlive: { SuccessfulExit: false },
    });
  });

  it("has a command that, with no shell's variables, starts the server and what was last applied", async () => {
    // The machine's own service manager is left alone: these only write down what they are told.
    for (const name of ['systemctl', 'loginctl'])
      cli.file(`bin/${name}`, `#!/bin/sh\necho "$*" >>${cli.home}/told\n`, 0o755);
    const env = { PATH: `${cli.home}/bin:${process.env.PATH}`, XDG_CONFIG_HOME: cli.home };
    const holdsKey = () =>
      readdirSync(cli.configDir, { recursive: true, withFileTypes: true }).some(
        (entry) =>
          entry.isFile() && readFileSync(join(entry.parentPath, entry.name), 'utf8').includes('made-up-key'),
      );
    expect((await cli.failure(['service', 'install'], { env })).message).to.include('tm up --detach');
    home.write({ key: { command: ['printenv', 'MODEL_KEY'], env: ['MODEL_KEY'] } });
    const { url, file } = await home.up(['--port', '0'], { env: { ...env, MODEL_KEY: 'made-up-key' } });
    expect(holdsKey()).to.equal(false);

    const { path, variables } = await cli.json(['service', 'install'], { env });
    expect(variables).to.eql(['MODEL_KEY']);
    expect(readFileSync(join(cli.home, 'told'), 'utf8')).to.include(
      '--user enable --now terminal-message.service',
    );
    expect(verify(path)).to.deep.include({ status: 0, complaints: [] });
    expect(await cli.json(['service', 'status'], { env })).to.deep.include({
      installed: true,
      files: [file],
    });

    // It stands by behind the supervisor of `tm up`, whose death is then like a restart of the machine.
    home.write({ key: { command: ['echo', 'edited'] } });
    const unit = readFileSync(path, 'utf8');
    const words = (key) =>
      [...unit.matchAll(new RegExp(`^${key}=.*`, 'gm'))]
        .join()
        .match(/"[^"]*"/g)
        .map((word) => JSON.parse(word));
    const [before, [supervisor]] = [home.pids(/ (serve|worker run) /), home.pids(/supervisor/)];
    const service = cli.start([], { command: ['env', '-i', ...words('Environment'), ...words('ExecStart')] });
    process.kill(supervisor, 'SIGKILL');
    await untilGone(...before);
    await until(
      () =>
        fetch(`${url}/readyz`).then(
          ({ ok }) => ok,
          () => false,
        ),
      90_000,
    );
    expect((await cli.run(['ask', 'key', 'Which?'])).stdout).to.equal('made-up-key\n');

    await cli.json(['down']);
    expect((await service.ended).code).to.equal(0);
    await cli.json(['service', 'uninstall'], { env });
    expect([existsSync(path), holdsKey()]).to.eql([false, false]);
  });
});
