// One question on its own: what it asks of the database, and what a quiet minute before it costs.
import { setTimeout as sleep } from 'node:timers/promises';
import { Wire } from '../../test/support/network.js';
import { percentile, ratios, spread, withServer } from '../measure.js';
import { services } from '../process-usage.js';
import { terminalMessageOn } from '../systems/terminal-message.js';
import { askerOf, checkReplies, oneAtATime, warmUp } from '../workloads.js';

const quietMs = 60_000;
const quietAgents = 21;

/** Counts the packets that go to PostgreSQL, and the statements in them. */
function countTraffic(wire) {
  const counts = { statements: 0, roundTrips: 0 };
  wire.onPacket = (bytes, link) => {
    counts.roundTrips += 1;
    let rest = Buffer.concat([link.rest ?? Buffer.alloc(0), bytes]);
    while (rest.length >= 5) {
      // Only a connection's first messages have no letter before their length.
      const length = rest[0] === 0 ? rest.readInt32BE(0) : rest.readInt32BE(1) + 1;
      if (rest.length < length) break;
      if ('QE'.includes(String.fromCharCode(rest[0]))) counts.statements += 1;
      rest = rest.subarray(length);
    }
    link.rest = rest;
  };
  return counts;
}

/** The median question's, with the sweeps slowed so that few fall into one. */
async function traffic(server) {
  const wire = await Wire.to(server.databaseUrl);
  const counts = countTraffic(wire);
  for (const name of services) {
    await server.stop(name);
    await server.start(name, { databaseUrl: wire.url });
  }
  const system = await terminalMessageOn(server, { runtimes: 1 });
  const before = [];
  await oneAtATime({ ...system, send: () => (before.push({ ...counts }), system.send()) }, 200);
  await checkReplies(system, 200);
  for (const name of services) await server.stop(name);
  await wire.close();
  const median = (figure) =>
    percentile(
      before.slice(1).map((now, n) => now[figure] - before[n][figure]),
      0.5,
    );
  return [
    { name: 'A lone question: statements, with BEGIN and COMMIT', value: median('statements'), atMost: 28 },
    { name: 'A lone question: round trips to the database', value: median('roundTrips'), atMost: 10 },
  ];
}

/** Each agent's grant lapses in the minute, so its first question needs the dispatcher and its second does not. */
async function afterQuiet(server) {
  const agents = [];
  while (agents.length < quietAgents) agents.push(await terminalMessageOn(server, { runtimes: 1 }));
  await warmUp(agents[0], 1000);
  const askers = await Promise.all(agents.map(askerOf));
  for (const { ask } of askers) for (let n = 0; n < 20; n++) await ask();
  await sleep(quietMs);
  const [first, second] = [[], []];
  for (const { ask } of askers) {
    first.push(await ask());
    second.push(await ask());
  }
  for (const { stop } of askers) await stop();
  await checkReplies(agents[0], 1000 + 22 * quietAgents);
  return [
    { name: "An agent's first question after a quiet minute", ...spread(first), unit: 'ms' },
    { name: 'That, against its next question', ...ratios(first, second), atMost: 1.25 },
    { name: "The whole server's first question after that minute", value: first[0], unit: 'ms' },
  ];
}

export async function measure() {
  return [...(await withServer(traffic, { sweepMs: 10_000 })), ...(await withServer(afterQuiet))];
}
