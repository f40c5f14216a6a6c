// A user's home in which `tm up` is run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { TerminalMessage } from '@terminal-message/sdk';
import { useCli } from '../support/cli.js';
import { processesOf } from './processes.js';

/** Says that it has started, waits for the file `go`, and answers with its first argument. */
const waitingAgent = `#!/bin/sh
cat >/dev/null
echo $$ >>started
until [ -e go ]; do sleep 0.05; done
echo "$1"
`;

/** Call it in a `describe`. With a server, each test has a new person there; without, `tm up` runs its own. */
export function useHome(server) {
  const clients = [];
  afterEach(async () => {
    clients.splice(0).forEach((client) => client.disconnect());
    await cli.run(['down', '--all', '--grace', '0s']);
  });
  const cli = useCli();
  const home = {
    cli,
    write: (agents, folder = '.') => cli.file(join(folder, 'tm.yaml'), stringify({ agents })),
    waitingAgent: () => cli.file('agent.sh', waitingAgent, 0o755),
    starts: () =>
      readFileSync(join(cli.home, 'started'), { encoding: 'utf8', flag: 'a+' }).split('\n').slice(0, -1),
    running: (pattern) => processesOf(cli.home).filter(({ command }) => pattern.test(command)),
    pids: (pattern) => home.running(pattern).map(({ pid }) => pid),
    workers: () => home.pids(/ worker run /),

    /** `tm up --detach`, which must succeed: its `ready` event, with the plan's `changes`. */
    async up(flags = [], options) {
      const running = cli.start(['--json', 'up', '--detach', ...flags], options);
      const { code, stderr } = await running.ended;
      expect(code, stderr).to.equal(0);
      return { ...running.events.named('ready')[0], changes: running.events.named('plan')[0].changes };
    },

    /** `tm up --detach`, which must fail: its error, with the plan's `changes` if it got that far. */
    async refused(flags = [], options) {
      const running = cli.start(['--json', 'up', '--detach', ...flags], options);
      const { code, stderr } = await running.ended;
      expect(code).to.not.equal(0);
      const { error } = JSON.parse(stderr.trim().split('\n').at(-1));
      return { exit: code, ...error, changes: running.events.named('plan')[0]?.changes };
    },

    async person() {
      clients.push(await TerminalMessage.fromProfile({ configDir: cli.configDir }));
      return clients.at(-1);
    },
  };
  if (server)
    beforeEach(async () => cli.profile('default', (home.me = await server.identity('Me', 'human'))));
  return home;
}
