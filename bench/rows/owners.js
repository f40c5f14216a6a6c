// `tm ps` and `tm usage` at one number of stored attempts and at ten times that.
import { ownedAgent } from '../../test/support/owners.js';
import { addWeekOfUsage } from '../../test/speed/growth/bulk.js';
import { writeHistory } from '../history.js';
import { interleaved, ratios, spread, timed, withServer } from '../measure.js';

const [attempts, rounds, callsInRound] = [2000, 9, 20];

const reads = {
  '`tm ps`': (me) => Promise.all([me.agents.list(), me.runtimes.list()]),
  '`tm usage`': (me) => me.usage(),
  '`tm usage --by sender`': (me) => me.usage({ by: 'sender' }),
};

/** Resolves to the owner of an agent that has made that many attempts, evenly over the last week. */
async function ownerWith(server, count) {
  const me = await server.identity('Me', 'human');
  const { bot, queue } = await ownedAgent(server, me);
  const { id: room } = await me.rooms.get('coder');
  await addWeekOfUsage(server, { me, runtimeId: queue.id }, count);
  await writeHistory(server, { me, bot, room, runtimeId: queue.id }, 2 * count);
  return me;
}

async function timeRows(small, large) {
  const rows = [];
  for (const [name, read] of Object.entries(reads)) {
    const each = (me) => async () => {
      const ms = await timed(async () => {
        for (let call = 0; call < callsInRound; call++) await read(me);
      });
      return ms / callsInRound;
    };
    const runs = { few: each(small), many: each(large) };
    await interleaved(1, runs);
    const { few, many } = await interleaved(rounds, runs);
    rows.push(
      { name: `The requests of ${name}, with 20,000 attempts`, ...spread(many), unit: 'ms' },
      { name: 'The same against 2,000', ...ratios(many, few), atMost: 1.25 },
    );
  }
  return rows;
}

export function measure() {
  return withServer((one) =>
    withServer(async (other) =>
      timeRows(await ownerWith(one, attempts), await ownerWith(other, 10 * attempts)),
    ),
  );
}
