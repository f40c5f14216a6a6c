// Usage: agents-offline.js ROWS_FILE. The `agents` group runs it, in a namespace with no network.
import { writeFileSync } from 'node:fs';
import { Machine } from '../test/real-agents/machine.js';
import { startCluster, stopCluster } from '../test/support/postgres.js';
import { interleaved, spread, timed, unlimited, withServer } from './measure.js';

const byHand = {
  claude: { rounds: 15, args: ['-p', 'Hello'] },
  codex: { rounds: 15, args: ['exec', 'Hello'] },
  gemini: { rounds: 7, args: ['--skip-trust', '-p', 'Hello'] },
  opencode: { rounds: 7, args: ['run', 'Hello'] },
};

async function measure(server, agent, { rounds, args }) {
  const machine = await Machine.open();
  const { me, bot } = await server.pair();
  const answering = (ask) => () => {
    machine.model.script({ say: 'Scripted' });
    return timed(async () => {
      const answer = await ask();
      if (answer?.trim() !== 'Scripted') throw new Error(`${agent} answered: ${answer}`);
    });
  };
  const runs = {
    hand: answering(
      async () => (await machine.cli.run(args, { ...machine.options(), command: [agent] })).stdout,
    ),
    tm: answering(async () => (await me.ask(bot.number, 'Hello')).reply),
  };
  try {
    await machine.worker(bot, ['--agent', agent, ...machine.policy(unlimited)]);
    await interleaved(1, runs);
    const { hand, tm } = await interleaved(rounds, runs);
    const added = spread(tm.map((ms, round) => ms - hand[round]));
    return [
      { name: `\`${agent}\` by hand`, ...spread(hand), unit: 'ms' },
      { name: `A question through \`--agent ${agent}\`, more than that`, ...added, unit: 'ms', atMost: 100 },
    ];
  } finally {
    await machine.close();
  }
}

await startCluster();
try {
  const rows = [];
  await withServer(async (server) => {
    for (const [agent, how] of Object.entries(byHand)) rows.push(...(await measure(server, agent, how)));
  });
  writeFileSync(process.argv[2], JSON.stringify(rows));
} finally {
  await stopCluster();
}
