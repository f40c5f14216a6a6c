// A TCP proxy on loopback that can swallow traffic, as a broken network does: nothing is refused or
// closed, and neither side hears that the other has gone.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export class Wire {
  #server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => this.#join(near));
  #links = new Set();
  #partitioned = false;
  #trap;
  /** Hears what each client sends, with an object that stands for its connection. */
  onPacket;

  /** `target` is the URL of a server or a database that the test has started. `url` is the same through the wire. */
  static async to(target) {
    const wire = new Wire();
    const { hostname, port } = new URL(target);
    const host = decodeURIComponent(hostname);
    wire.far = host.startsWith('/') ? { path: `${host}/.s.PGSQL.${port}` } : { host, port: Number(port) };
    await once(wire.#server.listen(0, '127.0.0.1'), 'listening');
    wire.url = Object.assign(new URL(target), { host: `127.0.0.1:${wire.#server.address().port}` }).href;
    wire.url = wire.url.replace(/\/$/, '');
    return wire;
  }

  /** Every connection that is open now is lost for good. New ones work. */
  swallowOpen() {
    for (const link of this.#links) link.swallowed = true;
  }

  /** Nothing passes until `heal`, and what was open stays lost even then. */
  partition() {
    this.#partitioned = true;
    this.swallowOpen();
  }

  /** From now on the server also learns which of the lost connections their clients have given up. */
  heal() {
    this.#partitioned = false;
    for (const { near, far, swallowed, givenUp } of this.#links)
      if (swallowed) void givenUp.then(() => [near, far].forEach((socket) => socket.destroy()));
  }

  /** Swallows the first connection whose client sends `text`, from the packet after. Resolves when it has. */
  swallowAfter(text) {
    return new Promise((sprung) => (this.#trap = { text, sprung }));
  }

  async close() {
    for (const { near, far } of this.#links) [near, far].forEach((socket) => socket.destroy());
    await once(this.#server.close(), 'close');
  }

  #join(near) {
    const far = connect({ ...this.far, allowHalfOpen: true, noDelay: true });
    const givenUp = new Promise((resolve) => near.on('end', resolve).on('close', resolve));
    const link = { near, far, givenUp, swallowed: this.#partitioned };
    this.#links.add(link);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('data', (bytes) => link.swallowed || to.write(bytes));
      from.on('end', () => link.swallowed || to.end());
      from.on('error', () => link.swallowed || to.destroy());
      from.on('close', () => to.destroyed && this.#links.delete(link));
    }
    near.on('data', (bytes) => {
      this.onPacket?.(bytes, link);
      if (!this.#trap || !bytes.includes(this.#trap.text)) return;
      link.swallowed = true;
      this.#trap.sprung();
      this.#trap = undefined;
    });
  }
}
