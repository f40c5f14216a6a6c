import { commandsOf, pages } from '../docs/pages.js';
import { useServer } from '../support/server.js';
import { useMachine } from './machine.js';
import { Reader } from './manual/reader.js';
import { stages } from './manual/stages.js';

const notRunHere = [
  // The checks themselves, and the installation that test/release tries.
  /^(npm|\.ci\/run) ?/,
  // These need Docker's engine or a running systemd. test/operations and test/up check their files.
  /docker compose|^cd deploy|^printf 'POSTGRES_PASSWORD|^systemctl|^loginctl|^tm service/,
  // The wizard, whose questions test/cli answers.
  /^tm init$/,
];

describe("the manual's commands run as they stand, in", () => {
  const server = useServer();
  let reader, clear;
  afterEach(async () => {
    await reader.leave();
    await clear?.();
  });
  const current = useMachine();

  for (const page of pages) {
    const commands = commandsOf(page).filter((line) => !notRunHere.some((pattern) => pattern.test(line)));
    if (commands.length > 0)
      it(page, async () => {
        [reader, clear] = [new Reader(page, current(), server)];
        clear = await stages[page](reader);
        for (const command of commands) await reader.type(command);
      });
  }
});
