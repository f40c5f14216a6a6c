// Installs the package the ways that users do, outside the checkout. It needs the npm registry, so
// .ci/run starts it, and `npm test` does not.
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { chooseServer } from '#dist/shared/cluster/installations.js';
import manifest from '../../package.json' with { type: 'json' };
import { root } from '../../scripts/setup/tools.js';
import { Cli } from '../support/cli.js';
import { run } from './run.js';

const program = `
import { type Handler, type QuestionStatus, TerminalMessage, runWorker } from '@terminal-message/sdk';

const handler: Handler = ({ message }) => ({ reply: [...message.payload.text].reverse().join('') });
const bot = await TerminalMessage.fromProfile({ profile: 'typed' });
const ada = await TerminalMessage.fromProfile({ profile: 'ada' });
const worker = runWorker(bot, { name: 'reverse', handler, policy: { concurrency: 2 } });
const status: QuestionStatus = await ada.ask('typed', 'stressed');
console.log(status.reply);
bot.disconnect();
ada.disconnect();
await worker;

// @ts-expect-error A reply is text, so the types are not \`any\`.
export const wrong: Handler = () => ({ reply: 1 });
`;

// The log level is given because `npm run --silent` hands its own down, which hides a refusal.
const install = (cwd, ...args) =>
  run(cwd, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=warn', ...args]);

describe('the installed package', function () {
  this.timeout(900_000);
  const home = mkdtempSync(join(tmpdir(), 'tm-release-'));
  const repository = join(home, 'repository');
  const gitUrl = `git+file://${repository}`;

  before(async () => {
    const files = await run(root, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    for (const file of files.split('\0').filter((name) => name && existsSync(join(root, name))))
      cpSync(join(root, file), join(repository, file));
    const git = (...args) =>
      run(repository, ['git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args]);
    await git('init');
    await git('add', '.');
    await git('commit', '--no-gpg-sign', '--message=Snapshot');
  });
  after(() => rmSync(home, { recursive: true }));

  const sources = {
    "npm pack's tarball": async () =>
      join(repository, (await run(repository, ['npm', 'pack', '--silent'])).split('\n').at(-1)),
    'a git URL': () => gitUrl,
  };
  for (const [name, source] of Object.entries(sources)) {
    describe(`from ${name}`, () => {
      const cli = new Cli();
      const project = cli.home;
      const installed = join(project, 'node_modules', manifest.name);
      const bin = (name) => join(project, 'node_modules', '.bin', name);
      const options = (env) => ({ command: [bin('tm')], env });
      const tm = (profile, ...args) => cli.json(['--profile', profile, ...args], options());
      const work = (profile, args, env) =>
        cli.ready(['--profile', profile, 'worker', 'run', 'main', ...args], options(env));
      const ask = async (agent, text) => (await tm('ada', 'ask', agent, text)).reply;
      let server;

      async function addAgent(name, ...contacts) {
        const { number } = await tm(name, '--server', server.url, 'init', '--name', name);
        for (const contact of ['ada', ...contacts]) {
          await tm(contact, 'contacts', 'request', number);
          await tm(name, 'contacts', 'accept', (await tm(contact, 'whoami')).number);
        }
      }

      before(async () => {
        cli.file('package.json', '{"type": "module"}');
        const tools = ['typescript', '@types/node'].map(
          (tool) => `${tool}@${manifest.devDependencies[tool]}`,
        );
        await install(project, await source(), ...tools);
        cpSync(join(installed, 'examples'), join(project, 'examples'), { recursive: true });
        server = await cli.ready(
          ['serve', '--port', '0'],
          options({ TM_POSTGRES_BIN: chooseServer(home).bin }),
        );
        await tm('ada', '--server', server.url, 'init', '--name', 'ada', '--kind', 'human');
        await addAgent('bot');
        await work('bot', ['--builtin', 'uppercase']);
      });
      after(() => cli.close());

      it('answers a question with a worker, and passes tm doctor', async () => {
        expect(await ask('bot', 'hello')).to.equal('HELLO');
        expect(await tm('ada', 'doctor')).to.include({ ok: true });
      });

      it('runs the example agents', async () => {
        await addAgent('words');
        await work('words', ['--handler', 'examples/agents/message-handler.mjs']);
        expect(await ask('words', 'one two')).to.include('Words: 2');

        await addAgent('panel', 'bot');
        await work('panel', ['--handler', 'examples/agents/delegating-coordinator.mjs'], { EXPERTS: 'bot' });
        expect(await ask('panel', 'hello')).to.equal('bot: HELLO');

        await addAgent('relay', 'bot');
        const command = [process.execPath, '--experimental-strip-types', 'examples/agents/coordinator.ts'];
        await cli.start(['bot'], { command, env: { TM_PROFILE: 'relay' } }).events.seen('ready');
        expect(await ask('relay', 'hello')).to.equal('HELLO');
      });

      it('serves the console with all that its page names', async () => {
        const page = await (await fetch(server.url)).text();
        const paths = Array.from(page.matchAll(/(?:src|href)="([^"#:]+\.(?:js|css))"/g), ([, path]) => path);
        expect(paths).to.not.be.empty;
        for (const path of paths) expect((await fetch(new URL(path, server.url))).status, path).to.equal(200);
      });

      it('is imported with its types by a strict TypeScript project', async () => {
        await addAgent('typed');
        cli.file('main.ts', program);
        const strictly = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node'];
        await run(project, [bin('tsc'), ...strictly, 'main.ts']);
        expect(await run(project, [process.execPath, 'main.js'], cli.environment())).to.equal('desserts');
      });

      it('holds the deployment files and no tests', () => {
        expect(readdirSync(installed))
          .to.include.members(['deploy', 'docs', 'examples'])
          .and.not.include('test');
      });
    });
  }

  it("builds and serves by the Dockerfile's own steps, with no dev dependency left", async () => {
    const [, stage] = readFileSync(join(repository, 'deploy', 'Dockerfile'), 'utf8').split(/^FROM /m);
    const cli = new Cli();
    try {
      for (const [, verb, words] of stage.matchAll(/^(COPY|RUN) (.*)$/gm)) {
        if (verb === 'RUN') await run(cli.home, words.split(' '));
        else await run(repository, ['cp', '-R', ...words.split(' ').slice(0, -1), cli.home]);
      }
      expect(readdirSync(join(cli.home, 'node_modules'))).to.not.include('typescript');
      const options = {
        command: [process.execPath, 'dist/cli/main.js'],
        env: { TM_POSTGRES_BIN: chooseServer(home).bin },
      };
      const { url } = await cli.ready(['serve', '--port', '0'], options);
      for (const path of ['/', '/readyz']) expect((await fetch(url + path)).status, path).to.equal(200);
    } finally {
      await cli.close();
    }
  });

  describe('globally, from a git URL', () => {
    const prefix = join(home, 'global');

    it('names the flag that npm needs, and works with it', async () => {
      const refusal = await install(home, '--global', '--prefix', prefix, gitUrl).catch(
        (error) => error.message,
      );
      expect(refusal).to.include('--install-links');
      await install(home, '--global', '--prefix', prefix, '--install-links', gitUrl);
      expect(await run(home, [join(prefix, 'bin', 'tm'), '--version'])).to.include(manifest.version);
      const megabytes = (parseInt(await run(home, ['du', '-sk', '--apparent-size', prefix])) * 1024) / 1e6;
      expect(megabytes, 'with its dependencies').to.be.below(100);
    });
  });
});
