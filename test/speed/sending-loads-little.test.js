import { expect } from 'chai';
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
      expect(scripts.filter((url) => url.includes('/cli/commands/'))).to.have.length(1);
      expect(
        scripts.filter((url) =>
          /\/dist\/(services|shared\/(?!(contract|text|plans|words|async|installation)\/))|undici/.test(url),
        ),
      ).to.eql([]);
    });
  }
});
