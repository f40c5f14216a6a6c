import { expect } from 'chai';
import { loaders } from '#dist/cli/commands/loaders.js';
import { createRootCommand } from '#dist/cli/framework/root-command.js';
import { useCli } from '../support/cli.js';
import { useServer } from '../support/server.js';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

describe('the commands that scripts run in a loop', () => {
  const server = useServer();
  const cli = useCli();

  /** V8's coverage report names every script that a process has run. */
  async function scriptsRunBy(args) {
    const folder = join(cli.home, 'coverage');
    await cli.run(args, { env: { NODE_V8_COVERAGE: folder } });
    const [report] = readdirSync(folder);
    return JSON.parse(readFileSync(join(folder, report), 'utf8')).result.map(({ url }) => url);
  }

  for (const [command, ...flags] of [['send'], ['ask', '--timeout', '0']]) {
    it(`tm ${command} loads no package but commander, no other command and none of the server`, async () => {
      const { me, bot } = await server.pair();
      const scripts = await scriptsRunBy([...cli.profile('me', me), command, bot.number, 'Hello', ...flags]);
      expect((await bot.inbox()).messages).to.have.length(1);
      const packages = scripts.flatMap((url) => /.*node_modules\/([^/]+)/.exec(url)?.[1] ?? []);
      expect([...new Set(packages)]).to.eql(['commander']);
      expect(scripts.filter((url) => /\/cli\/commands\/(?!loaders)/.test(url))).to.have.length(1);
      expect(scripts.filter((url) => url.includes('/sdk/files/'))).to.eql([]);
      expect(scripts).to.include('node:fs').and.not.include('node:internal/fs/promises');
      expect(
        scripts.filter((url) =>
          /\/dist\/(services|shared\/(?!(contract|text|plans|words|async|installation)\/))|undici/.test(url),
        ),
      ).to.eql([]);
    });
  }
});

describe("a command's file", () => {
  it('is loaded alone for just the commands that it adds, but for completion, which reads them all', async () => {
    const unnamed = [];
    for (const [names, load] of loaders) {
      const program = createRootCommand();
      (await load())(program);
      const added = program.commands.map((command) => command.name());
      if (names.length > 0) expect(added).to.eql(names);
      else unnamed.push(...added);
    }
    expect(unnamed).to.eql(['completion', '__complete']);
  });
});
