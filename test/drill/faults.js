// The harm that the drill does. Each fault resolves once it is lifted. `place` and `downMs` are the seed's dice.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { shiftClock } from '../support/clock.js';
import { databaseTimeoutMs, services } from './fleet.js';

/** The last of several is spared, so that its memory can be watched from start to end. */
const kill =
  (role) =>
  ({ fleet }, { place, downMs }) =>
    fleet.kill(role, place % Math.max(1, fleet.members[role].length - 1), downMs);

function partition(members) {
  const wires = members.flatMap(({ wires }) => wires);
  wires.forEach((wire) => wire.partition());
  return () => wires.forEach((wire) => wire.heal());
}

/** One replica is silent for longer than any lock may be held, and the others must serve meanwhile. */
const silenceOneReplica =
  (silence) =>
  async ({ fleet, liveness }, { fault, place, downMs }) => {
    const member = fleet.members[services[place % 3]][place % 2];
    const lift = silence(member);
    const api = member.role === 'api' ? 1 - member.place : 0;
    await Promise.all([
      liveness.expectAnswers(`during ${fault} (${member.role})`, api),
      sleep(databaseTimeoutMs + downMs),
    ]);
    lift();
  };

export const faults = {
  api: kill('api'),
  scanner: kill('scanner'),
  dispatcher: kill('dispatcher'),
  worker: kill('worker'),
  notifier: kill('notifier'),
  database: ({ fleet }, { downMs }) => fleet.crashDatabase(downMs),

  async pooler({ fleet: { pooler } }, { downMs }) {
    await pooler.stop();
    await sleep(downMs);
    await pooler.start();
  },

  listeners: ({ fleet }) =>
    fleet.query(
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE '% listener'`,
    ),

  /** The worker thaws only when another has answered its question. */
  async 'frozen worker'(drill) {
    let state;
    // A first attempt may be lost before it reaches a handler, and then nobody freezes.
    do {
      const id = await drill.ask({ to: 'plain', kind: 'freeze' });
      ({ state } = await drill.acknowledged.get(id).wait(id, { timeoutMs: 180_000 }));
    } while (!drill.fleet.thaw() && state === 'answered');
  },

  'frozen service': silenceOneReplica(({ child }) => (child.kill('SIGSTOP'), () => child.kill('SIGCONT'))),

  'one service cut off': silenceOneReplica((member) => partition([member])),

  async 'database cut off'({ fleet }, { downMs }) {
    await sleep(5 * downMs).then(partition(services.flatMap((role) => fleet.members[role])));
  },

  /** For up to 15 s: both less and more than it takes a worker to miss its socket. */
  async 'workers cut off'({ fleet }, { downMs }) {
    await sleep(15 * downMs).then(partition(fleet.members.worker));
  },

  async 'full disk'({ fleet, askers: [asker], liveness }, { downMs }) {
    fleet.disk.fill();
    // The round's own small writes might all fit into the pages that are there.
    const write = () => {
      const input = { room: 'plain', kind: 'information', text: randomBytes(7000).toString('hex') };
      return asker.connection.call('messages.send', input, { retries: 0 }).catch(() => {});
    };
    await liveness.expectNamed('database_disk_full', write);
    await sleep(downMs);
    fleet.disk.free();
  },

  async 'read only'({ fleet, liveness }, { downMs }) {
    const set = async (value) => {
      await fleet.query(`ALTER SYSTEM SET default_transaction_read_only = ${value}`);
      await fleet.query('SELECT pg_reload_conf()');
    };
    await set('on');
    await liveness.expectNamed('database_read_only');
    await sleep(downMs);
    await set('off');
  },

  /** Back, and the next time forward again. A worker dies with it, so that some leases are nobody's. */
  async 'clock step'(drill, dice) {
    drill.clockShiftMs = drill.clockShiftMs ? 0 : -drill.clockStepMs;
    await Promise.all([faults.worker(drill, dice), drill.fleet.query(shiftClock(drill.clockShiftMs))]);
  },
};

export function possibleFaults({ pooler, disk }) {
  return Object.keys(faults).filter(
    (name) => (pooler || name !== 'pooler') && (disk || name !== 'full disk'),
  );
}
