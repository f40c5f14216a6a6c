// No container engine is needed: the files are read by their own tools, and what they name is run as local processes.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/setup/tools.js';
import { tmScript } from '../support/cli.js';
import { needProgram } from '../support/programs.js';
import { until } from '../support/waiting.js';
import { adapted, freePort, uppercase, useSite } from './site.js';

const secrets = { POSTGRES_PASSWORD: 'p@ss/word', TM_REGISTRATION_KEY: 'open sesame' };

/** Copies the last stage's files into `app`, from the checkout's own build and with no dev dependency. */
function layOutImage(app) {
  const stage = adapted('Dockerfile', {})
    .split(/^FROM /m)
    .at(-1);
  for (const [, from, to] of stage.matchAll(/^COPY (?:--from=build \/app\/)?(\S+) (\S+)$/gm)) {
    if (from !== 'node_modules') cpSync(join(root, from), join(app, to), { recursive: true });
    else linkProductionPackages(app);
  }
  return {
    entrypoint: JSON.parse(/^ENTRYPOINT (.*)$/m.exec(stage)[1]),
    user: /^USER (.*)$/m.exec(stage)?.[1],
  };
}

function linkProductionPackages(app) {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  for (const [path, { dev }] of Object.entries(packages)) {
    if (dev || path.lastIndexOf('node_modules') !== 0 || !existsSync(join(root, path))) continue;
    mkdirSync(dirname(join(app, path)), { recursive: true });
    symlinkSync(realpathSync(join(root, path)), join(app, path));
  }
}

describe('the deployment files', () => {
  const site = useSite();

  describe('docker-compose.yml', () => {
    let config, services;

    before(function () {
      const compose = needProgram(this, 'docker-compose');
      const args = [
        '--env-file',
        '/dev/null',
        '-f',
        join(root, 'deploy', 'docker-compose.yml'),
        'config',
        '--format',
        'json',
      ];
      config = (variables) =>
        execFileSync(compose, args, { env: site.environment(variables), stdio: 'pipe' });
      ({ services } = JSON.parse(config(secrets)));
    });

    it('has no default secret', () => {
      for (const name of Object.keys(secrets))
        expect(() => config({ ...secrets, [name]: '' })).to.throw(name);
    });

    it('publishes only the API, and lets every service be checked, restarted and scaled', () => {
      expect(services).to.have.keys('postgres', 'api', 'scanner', 'dispatcher');
      expect(Object.keys(services).filter((name) => services[name].ports)).to.deep.equal(['api']);
      for (const service of Object.values(services))
        expect(service).to.include.keys('healthcheck', 'restart').and.not.have.property('container_name');
      expect(services.postgres.volumes[0].type).to.equal('volume');
    });

    it("answers a question with its own commands and environment, on the image's files", async () => {
      const app = join(site.home, 'app');
      const { entrypoint, user } = layOutImage(app);
      expect(user).to.equal('node');
      const DATABASE_URL = await site.emptyDatabase();
      const [api] = await Promise.all(
        ['api', 'scanner', 'dispatcher'].map(async (name) => {
          const { command, environment, healthcheck } = services[name];
          // Only the addresses differ from a container's.
          const env = {
            ...environment,
            DATABASE_URL,
            TM_HOST: '127.0.0.1',
            TM_PORT: String(await freePort()),
          };
          const [, program, ...args] = healthcheck.test;
          const isHealthy = () =>
            spawnSync(program, args, { cwd: app, env: site.environment(env) }).status === 0;
          expect(isHealthy()).to.equal(false);
          const service = await site.ready(command, { command: entrypoint, env, cwd: app });
          await until(isHealthy);
          return service;
        }),
      );
      const users = site.usersOf(api, { registrationKey: secrets.TM_REGISTRATION_KEY });
      const { me, bot } = await users.pair();
      await users.worker(bot, uppercase);
      expect(await me.ask('Bot', 'composed')).to.include({ reply: 'COMPOSED' });
    });
  });

  it("the systemd unit's command serves a runtime, and a revoked token ends it for good", async () => {
    const unit = adapted('tm-worker@.service', {});
    const valueOf = (key) => new RegExp(`^(?:# +)?${key}=(.*)$`, 'm').exec(unit)[1];
    const command = valueOf('ExecStart')
      .replace('%i', 'main')
      .replace('$TM_WORKER_OPTIONS', valueOf('TM_WORKER_OPTIONS'));
    symlinkSync(tmScript, join(site.home, 'tm'));
    const server = await site.serve([], { DATABASE_URL: await site.emptyDatabase() });
    const users = site.usersOf(server);
    const { me, bot } = await users.pair();
    const { id, token } = await bot.tokens.create();
    const variables = { PATH: `${site.home}:${process.env.PATH}`, TM_SERVER: server.url, TM_TOKEN: token };
    const worker = site.start([], { command: command.split(' '), env: variables });
    await worker.events.seen('ready');
    expect(await me.ask('Bot', 'served')).to.include({ reply: 'SERVED' });
    await bot.tokens.revoke(id);
    expect(valueOf('RestartPreventExitStatus').split(' ')).to.include(String((await worker.ended).code));
  });
});
