import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { socketFolder } from '#dist/sdk/config/socket-folder.js';
import { toolsOf } from '#dist/sdk/exec/tools.js';
import { profilePath, writeProfile } from '#dist/sdk/config/profiles.js';
import { startSession } from '../support/exec.js';
import { withVariables } from '../support/handlers.js';
import { refusal } from '../support/waiting.js';
import { needProgram } from '../support/programs.js';

describe('a sandboxed command', () => {
  const token = 'the-token-of-the-profile';
  const path = process.env.PATH;
  let root, home, configDir, tools;

  function toolsWith(settings) {
    const config = join(home, 'local.yaml');
    writeFileSync(
      config,
      JSON.stringify({ tools: { exec: { sandbox: 'bubblewrap', workspace: home, ...settings } } }),
    );
    return toolsOf({ config, configDir });
  }
  const exec = (command, parameters) => tools.exec({ command, workdir: 'project', ...parameters });

  before(function () {
    // Not under /tmp, which the sandbox hides whatever is in it.
    root = mkdtempSync('/var/tmp/tm-sandbox-');
    home = join(root, 'home');
    configDir = join(home, '.config', 'tm');
    for (const folder of ['project', 'other']) mkdirSync(join(home, folder), { recursive: true });
    writeProfile('bot', { server: 'http://127.0.0.1:1', token }, { configDir });
    tools = toolsWith({});
    this.bwrapFolder = join(needProgram(this, 'bwrap'), '..');
  });
  beforeEach(function () {
    process.env.PATH = `${path}:${this.bwrapFolder}`;
    tools = toolsWith({});
  });
  after(async () => {
    process.env.PATH = path;
    await tools.shutdown();
    rmSync(root, { recursive: true });
  });

  it('writes inside its workdir and nowhere else', async () => {
    const { output } = await exec(`echo ok > inside; touch ../other/file ../file ${root}/file`);
    expect(readFileSync(join(home, 'project', 'inside'), 'utf8')).to.equal('ok\n');
    expect(output.match(/Read-only file system/g)).to.have.length(3);
  });

  it("cannot read the profile's token, which an elevated command can", async () => {
    const command = `cat ${profilePath('bot', configDir)}`;
    for (const workdir of ['project', '.'])
      expect((await exec(command, { workdir })).output).to.include('No such file');
    expect((await toolsWith({ elevated: true }).exec({ command, elevated: true })).output).to.include(token);
  });

  it('cannot move the config folder out of hiding, or rewrite its own settings', async () => {
    await exec('mv .config moved; echo {} > local.yaml; rm local.yaml', { workdir: '.' });
    expect(existsSync(profilePath('bot', configDir))).to.equal(true);
    expect(readFileSync(join(home, 'local.yaml'), 'utf8')).to.include('bubblewrap');
  });

  it("finds /tmp, /run, the hosts' folder and what the operator hides empty", async () => {
    writeFileSync(join(home, 'other', 'key'), 'secret');
    const command = `find /tmp /run ${socketFolder()} other ! -type d`;
    expect(await toolsWith({ hide: ['other/'], workspace: '.' }).exec({ command, workdir: home })).to.include(
      { output: '', exitCode: 0 },
    );
  });

  it('hides a file, and a path that begins with a variable', async () => {
    for (const name of ['other/key', 'project/.env']) writeFileSync(join(home, name), 'secret');
    const command = 'cat other/key project/.env';
    expect((await exec(command, { workdir: home })).output).to.equal('secretsecret');
    const hide = ['$HOME/other', '${HOME}/project/.env'];
    const { output } = await withVariables({ HOME: home }, () => toolsWith({ hide }).exec({ command }));
    expect(output).to.match(/No such file[^]*Permission denied/);
  });

  it('is refused when a path to hide is not understood', async () => {
    for (const path of [
      '$NOT_SET_ANYWHERE/.ssh',
      '~root/.ssh',
      '~/.ssh/*',
      '~/.{ssh,aws}',
      '%USERPROFILE%',
      '$(pwd)',
    ]) {
      const { message } = await refusal(toolsWith({ hide: [path] }).exec({ command: ':' }), 'invalid_config');
      expect(message).to.include('tools.exec.hide').and.include(path);
    }
  });

  it('has no network unless it is allowed', async () => {
    const server = createServer((socket) => socket.end('reached'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const command = `cat < /dev/tcp/127.0.0.1/${server.address().port}`;
    try {
      expect((await exec(command)).output).to.include('Connection refused');
      expect((await toolsWith({ allowNetwork: true }).exec({ command })).output).to.equal('reached');
    } finally {
      server.close();
    }
  });

  it('is refused a workdir outside the workspace, also through a link, or in a hidden folder', async () => {
    symlinkSync(root, join(home, 'link'));
    for (const workdir of [root, '..', 'link', configDir, join(configDir, 'profiles')]) {
      expect((await refusal(exec('true', { workdir }))).code, workdir).to.equal('invalid_workdir');
    }
  });

  it('gets env inside the sandbox, where bwrap does not', async () => {
    // The loader complains once for every program that it starts with this.
    const { output } = await exec('echo "$OWN"', {
      env: { LD_PRELOAD: '/missing.so', PATH: '/nowhere', OWN: 'value' },
    });
    expect(output.match(/missing\.so/g)).to.have.length(1);
    expect(output).to.match(/value\n$/);
  });

  it('survives C-c on a terminal if it handles it, and holds no other terminal', async () => {
    const session = await startSession(
      tools,
      `trap 'echo caught; exit 5' INT; echo ready; while :; do sleep 0.1; done`,
      { pty: true },
    );
    await session.sees(/ready/);
    expect((await exec('ls -l /proc/self/fd/')).output).to.not.include('ptmx');
    await session.act('send-keys', { keys: ['C-c'] });
    expect(await session.ends()).to.include({ exitCode: 5 });
  });

  it('is refused, and never run unconfined, when bwrap is missing, fails or lies in the workspace', async () => {
    const folders = { broken: join(root, 'bin'), planted: join(home, 'bin') };
    for (const [name, script] of [
      ['broken', 'echo "bwrap: No permissions" >&2; exit 1'],
      ['planted', 'exit 0'],
    ]) {
      mkdirSync(folders[name]);
      writeFileSync(join(folders[name], 'bwrap'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    }
    for (const [folder, words] of [
      [root, 'no bwrap'],
      [folders.broken, 'No permissions'],
      [folders.planted, 'no bwrap'],
    ]) {
      process.env.PATH = folder;
      const error = await refusal(exec(': > unconfined'));
      expect(error.code).to.equal('sandbox_unavailable');
      expect(error.message).to.include(words);
    }
    expect(existsSync(join(home, 'project', 'unconfined'))).to.equal(false);
  });
});
