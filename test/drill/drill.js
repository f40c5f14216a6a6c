// Sends questions through two replicas of every service while their parts are killed, frozen and cut off,
// and then audits the database. The seed fixes the questions, the faults and their order; timing is
// the machine's.
import { setTimeout as sleep } from 'node:timers/promises';
import { TerminalMessage } from '@terminal-message/sdk';
import * as fc from 'fast-check';
import pLimit from 'p-limit';
import { retryPassingFaults } from '#dist/sdk/connection/retry.js';
import { fileFor, limitedAgents, mix, policiesFor } from './agents.js';
import { audit } from './audit.js';
import { faults, possibleFaults } from './faults.js';
import { Fleet } from './fleet.js';
import { Liveness } from './liveness.js';
import { Memory, warmAfterQuestions } from './memory.js';
import { Owner } from './owner.js';

/** Senders wait while so many jobs do, or a long run would measure its own backlog. */
const backlog = 400;
const stuckAfterMs = 45_000;
const plain = { to: 'plain', kind: 'answer' };

/** Rounds of questions, each with one fault that strikes when the question at `at` is sent. */
async function plan({ questions: count, cycle, seed, padding }, kinds) {
  const draw = (arbitrary, numRuns) => fc.sample(arbitrary, { seed, numRuns, unbiased: true });
  const shuffles = (items, times) => draw(fc.shuffledSubarray(items, { minLength: items.length }), times);
  const hundred = mix.flatMap(([share, to, kind]) => Array(share).fill({ to, kind }));
  const mixed = (await shuffles(hundred, Math.ceil(count / (1 + padding) / 100))).flat();
  const questions = mixed.flatMap((question) => [question, ...Array(padding).fill(plain)]).slice(0, count);
  const order = (await shuffles(kinds, Math.ceil(count / cycle))).flat();
  const at = fc.nat(Math.floor(count / order.length) - 1);
  const dice = await draw(fc.record({ at, place: fc.nat(5), downMs: fc.nat(1000) }), order.length);
  const startOf = (round) => Math.floor((round * count) / order.length);
  return order.map((fault, round) => ({
    fault,
    questions: questions.slice(startOf(round), startOf(round + 1)),
    ...dice[round],
  }));
}

/** Everybody is everybody's contact. Each asker has a client for each API replica. */
async function enrol(fleet, policies) {
  const urls = fleet.members.api.map(({ url }) => url);
  const people = [];
  for (const name of [...Object.keys(policies), 'ada', 'ben', 'cem']) {
    const kind = name in policies ? 'agent' : 'human';
    const { token, number } = await TerminalMessage.register(urls[0], { name, kind });
    const clients = urls.map((server) => new TerminalMessage({ server, token }));
    for (const other of people) {
      await clients[0].contacts.request(other.number);
      await other.clients[1].contacts.accept(number);
    }
    if (kind === 'agent') await clients[0].runtimes.register({ name: 'drill', policy: policies[name] });
    people.push({ name, kind, token, number, clients });
  }
  return people;
}

class Drill {
  /** The client that sent each acknowledged question, by the question's id. */
  acknowledged = new Map();
  /** The agents whose budget has held work back. */
  held = new Set();
  clockShiftMs = 0;
  #sent = 0;

  constructor(fleet, people, owner, clockStepMs) {
    Object.assign(this, { fleet, owner, clockStepMs });
    // With one attempt, any fault may cost it its answer.
    const agents = people
      .filter(({ kind, name }) => kind === 'agent' && name !== 'doomed')
      .map(({ name }) => name);
    this.liveness = new Liveness(this, agents);
    this.askers = people.filter(({ kind }) => kind === 'human').flatMap(({ clients }) => clients);
  }

  async ask({ to, kind }, client = this.askers[this.#sent % this.askers.length]) {
    const number = this.#sent++;
    const deadline = kind === 'urgent' ? new Date(Date.now() + this.clockShiftMs + 300) : undefined;
    const files = kind === 'file' ? [{ name: 'given.txt', data: fileFor(number) }] : undefined;
    const options = { kind: 'question', key: `drill-${number}`, deadline, files };
    const send = async () =>
      kind === 'hook'
        ? this.owner.deliver(number)
        : (await client.send(to, `${kind} ${number}`, options)).messageId;
    const messageId = await retryPassingFaults(send, { signal: AbortSignal.timeout(4 * stuckAfterMs) });
    this.acknowledged.set(messageId, kind === 'hook' ? this.owner.clients[0] : client);
    return messageId;
  }

  async play({ questions, at, ...dice }) {
    const inFlight = pLimit(16);
    let hasRoom;
    const send = async (question, index) => {
      if (index % backlog === backlog - 1) hasRoom = this.#untilBacklogIsShort();
      await hasRoom;
      return this.ask(question);
    };
    const sends = questions.map((question, index) => inFlight(send, question, index));
    await Promise.all([...sends, sends[at].then(() => this.#strike(dice))]);
    await this.#cancelHeld();
  }

  async #untilBacklogIsShort() {
    // No fault lasts this long. If work stands still, the audit says so.
    for (const since = Date.now(); Date.now() - since < stuckAfterMs; await sleep(100)) {
      const [row] = await this.fleet.query(unlimitedBacklog, [limitedAgents]).catch(() => []);
      if (row?.queued < backlog) return;
    }
  }

  /** What a spent budget holds back, its askers cancel. */
  async #cancelHeld() {
    await pLimit(16).map(await this.fleet.query(heldBack, [limitedAgents]), ({ id, name }) => {
      this.held.add(name);
      return retryPassingFaults(() => this.acknowledged.get(id).cancel(id));
    });
  }

  async #strike(dice) {
    await faults[dice.fault](this, dice);
    const occasion = `after ${dice.fault}`;
    await Promise.all([
      this.liveness.expectAnswers(occasion, dice.place % 2),
      this.liveness.expectSound(occasion),
    ]);
  }

  /** Waits for the work to end, or to stand still. */
  async drain() {
    for (let last, since; ; await sleep(200)) {
      await this.#cancelHeld();
      const [{ left }] = await this.fleet.query(workLeft);
      if (left !== last) [last, since] = [left, Date.now()];
      if (left === 0 || Date.now() - since > stuckAfterMs) return;
    }
  }
}

const heldBack = `
  SELECT q.message_id AS id, i.name FROM runtimes r JOIN identities i ON i.id = r.agent_id
  JOIN jobs j ON j.runtime_id = r.id JOIN questions q ON q.message_id = j.message_id
  WHERE i.name = ANY($1) AND (r.hold ->> 'reason' = 'budget' OR j.deferred AND j.wanted IS NOT NULL)
    AND j.state = 'queued' AND q.state = 'open'`;

const unlimitedBacklog = `
  SELECT coalesce(sum((job_counts ->> 'queued')::int), 0)::int AS queued
  FROM runtimes r JOIN identities i ON i.id = r.agent_id WHERE i.name <> ALL($1)`;

const workLeft = `
  SELECT ((SELECT count(*) FROM questions WHERE state = 'open')
    + (SELECT count(*) FROM jobs WHERE state IN ('queued', 'running', 'suspended')))::int AS left`;

/**
 * Each fault strikes once in `cycle` questions, and `only` names those to choose from.
 * Each question of the mix is followed by `padding` plain ones.
 * `pgbouncer` is that program's path, to put it before the database.
 */
export async function runDrill({
  questions,
  cycle = questions,
  seed,
  padding = 0,
  pgbouncer,
  only,
  onRound = () => {},
}) {
  // Longer than the drill, so that the audit can tell on which side of the step a time was read.
  const clock = {
    start: new Date(),
    stepMs: Math.ceil(questions / cycle / 10 + questions / 100_000) * 3_600_000,
  };
  const fleet = new Fleet();
  let people = [];
  let owner;
  try {
    await fleet.startDatabase({ pgbouncer, megabytes: 48 + Math.ceil(questions / 50) });
    await fleet.startServices();
    people = await enrol(fleet, policiesFor(questions / (1 + padding)));
    const agents = people.filter(({ kind }) => kind === 'agent');
    await fleet.startWorkers(Object.fromEntries(agents.map(({ name, token }) => [name, token])));
    owner = await Owner.start(people.at(-1), agents, (text, values) => fleet.query(text, values));
    await fleet.startNotifier(owner);
    const drill = new Drill(fleet, people, owner, clock.stepMs);
    const rounds = await plan({ questions, cycle, seed, padding }, only ?? possibleFaults(fleet));
    const memory = new Memory(fleet);
    for (const round of rounds) {
      onRound({ fault: round.fault, acknowledged: drill.acknowledged.size });
      await drill.play(round);
      memory.read();
    }
    await drill.drain();
    const report = await fleet.connected((client) =>
      audit(client, [...drill.acknowledged.keys()], clock, fleet.provider.billed()),
    );
    Object.assign(
      report.breaches,
      fleet.breaches(),
      drill.liveness.breaches(),
      questions >= warmAfterQuestions * 4 && memory.breaches(),
      await owner.breaches(stuckAfterMs),
      {
        'every budget is reached, and so put to the test': limitedAgents.filter(
          (name) => !drill.held.has(name),
        ),
      },
    );
    const { slowestMs } = drill.liveness;
    return {
      ...report,
      slowestMs,
      megabytes: memory.byQuarter(),
      acknowledged: drill.acknowledged.size,
      faults: rounds.length,
    };
  } finally {
    await owner?.stop();
    for (const client of people.flatMap(({ clients }) => clients)) client.disconnect();
    await fleet.stop();
  }
}
