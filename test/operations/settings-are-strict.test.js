import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { readConfigFile } from '#dist/sdk/config/config-file.js';
import { loadSettings, settingsFile } from '#dist/shared/platform/settings.js';

describe("the server's settings", () => {
  const folder = mkdtempSync(join(tmpdir(), 'tm-settings-'));
  after(() => rmSync(folder, { recursive: true }));

  function read(name, text) {
    writeFileSync(join(folder, name), text);
    return readConfigFile(join(folder, name), settingsFile);
  }

  it('come from defaults, a file, the environment and flags, each above the last', async () => {
    const file = await read('a.yaml', '\uFEFFport: 1\r\nleaseSeconds: "2"\r\npoolSize: 3\r\nsweepMs: 40\r\n');
    const settings = loadSettings({ port: '7' }, { TM_PORT: '5', TM_POOL_SIZE: '6', TM_SWEEP_MS: '' }, file);
    expect(settings).to.include({ host: '127.0.0.1', leaseSeconds: 2, sweepMs: 40, poolSize: 6, port: 7 });
  });

  for (const [variable, value] of [
    ['TM_LEASE_SECONDS', '10s'],
    ['TM_LEASE_SECONDS', '0'],
    ['TM_PORT', '1e3'],
    ['TM_PREPARED_STATEMENTS', 'no'],
    ['TM_LOG_LEVEL', 'loud'],
    ['TM_HOST', 'http://localhost'],
  ]) {
    it(`refuse ${variable}=${value} by name`, () => {
      expect(() => loadSettings({}, { [variable]: value })).to.throw(variable);
    });
  }

  it('refuse an empty host, which would mean every interface', () => {
    expect(() => loadSettings({ host: '' }, {})).to.throw('TM_HOST');
  });

  it('never repeat a secret in a refusal', () => {
    expect(() => loadSettings({}, { DATABASE_URL: 'mysql://me:hunter2@localhost/tm' }))
      .to.throw('postgresql://')
      .with.property('message')
      .that.does.not.include('hunter2');
  });

  it("name a file's fault and its line", async () => {
    const faultOf = (name, text) => read(name, text).catch((error) => error.message);
    expect(await faultOf('b.yaml', 'port: 1\nleaseSecond: 2')).to.match(
      /line 2.*did you mean "leaseSeconds"/,
    );
    expect(await faultOf('c.json', '{\n"port": 1,\n"sweepMs": "1s"}')).to.match(
      /line 3: sweepMs: must be a whole number/,
    );
    expect(await faultOf('d.yaml', 'registrationKey:\n')).to.match(/line 1: registrationKey: must be/);
  });
});
