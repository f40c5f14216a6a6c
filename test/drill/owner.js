// The person who owns some of the drill's agents. They allow what is asked, have a webhook, and are notified.
import { setTimeout as sleep } from 'node:timers/promises';
import { TmError } from '@terminal-message/sdk';
import { startWebhookReceiver } from '../support/notifications.js';

export const ownedAgents = ['plain', 'doomed'];

const toBeTold = `
  SELECT m.id, m.room_id FROM messages m JOIN members USING (room_id)
  WHERE identity_id = $1 AND (m.event ->> 'kind' = 'dead_letter' OR m.lineage ? 'request') ORDER BY m.room_id, m.seq`;

export class Owner {
  #stopping = new AbortController();

  /** `person` has a client for each API replica, and `query` reads the database. */
  static async start(person, agents, query) {
    const [client] = person.clients;
    for (const { name, token } of agents) if (ownedAgents.includes(name)) await client.agents.adopt(token);
    // One webhook takes only so many questions a minute.
    const hooks = [];
    for (let n = 0; n < 16; n++)
      hooks.push(await client.hooks.add('plain', { name: `drill-${n}`, template: 'hook {number}' }));
    const { id } = await client.whoami();
    const owner = Object.assign(new Owner(), {
      ...person,
      id,
      hooks,
      query,
      receiver: await startWebhookReceiver(),
    });
    owner.allowing = owner.#allowAll();
    return owner;
  }

  async #allowAll() {
    for (let turn = 0; !this.#stopping.signal.aborted; await sleep(100)) {
      const { requests } = this.clients[turn++ % this.clients.length];
      // A replica that is frozen or away must not hold up the answers.
      const options = { signal: AbortSignal.timeout(1000) };
      const waiting = await requests.list(options).catch(() => []);
      await Promise.allSettled(waiting.map(({ messageId }) => requests.answer(messageId, 'allow', options)));
    }
  }

  /** Sends one delivery to every replica at once, and resolves to its question's id. */
  async deliver(number) {
    const { secret, path } = this.hooks[number % this.hooks.length];
    const headers = { authorization: `Bearer ${secret}`, 'idempotency-key': `${number}` };
    const post = async ({ connection }) => {
      const request = {
        method: 'POST',
        headers,
        body: JSON.stringify({ number }),
        signal: AbortSignal.timeout(10_000),
      };
      const response = await fetch(connection.server + path, request).catch(() => undefined);
      await response?.body.cancel().catch(() => {});
      return response?.status;
    };
    const statuses = await Promise.all(this.clients.map(post));
    const asked = `SELECT m.id FROM hook_deliveries d JOIN messages m ON m.id = d.message_id WHERE delivery_id = $1`;
    const rows = statuses.includes(202) && (await this.query(asked, [`${number}`]).catch(() => undefined));
    if (!rows) throw new TmError('unavailable', `The replicas answered ${statuses}.`);
    if (rows.length === 0) throw new Error(`The delivery ${number} was answered 202, and is not stored.`);
    return rows[0].id;
  }

  /** Waits for the notifier to catch up, and gives what it has not done, in the form of the audit's breaches. */
  async breaches(withinMs) {
    const due = await this.query(toBeTold, [this.id]);
    const firstPlaces = new Map();
    const placeOf = ({ id }) => firstPlaces.get(id);
    const missed = () => {
      this.receiver.received.forEach(({ id }, place) => firstPlaces.has(id) || firstPlaces.set(id, place));
      return due.filter(({ id }) => !firstPlaces.has(id));
    };
    for (const since = Date.now(); missed().length > 0 && Date.now() - since < withinMs;) await sleep(100);
    return {
      'the notifier delivers every request and dead letter': due.length > 0 ? missed() : ['there was none'],
      "it keeps each room's order, and signs each": [
        ...due.filter(
          (each, n) => each.room_id === due[n - 1]?.room_id && placeOf(each) < placeOf(due[n - 1]),
        ),
        ...this.receiver.refused,
      ],
    };
  }

  async stop() {
    this.#stopping.abort();
    await this.allowing;
    this.receiver.stop();
  }
}
