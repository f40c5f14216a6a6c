// `tm up` without --detach: shows what happens, until Ctrl-C or `tm down`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { exitCodes } from '../../shared/contract/errors.js';
import type { Context } from '../framework/context.js';
import type { Output } from '../output/output.js';
import { Link, lockedLink } from './link/link.js';
import { usualGraceMs } from './link/protocol.js';
import { showNotice } from './notices.js';
import { readApplied } from './state/applied.js';
import { readRecord, serverRecord } from './state/folder.js';

export async function upInForeground({ globals, output }: Context, flags: object): Promise<void> {
  const child = fork(new URL('foreground-child.js', import.meta.url), [JSON.stringify({ globals, flags })]);
  let attachment: Attachment | undefined;
  let interrupted = false;
  function stop(): void {
    interrupted = true;
    child.kill();
    void attachment?.takeDown();
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
  output.closed.addEventListener('abort', stop);
  child.once('message', (file: string) => {
    attachment = new Attachment(file, output, () => child.connected && child.send('attached'));
  });

  const [code] = (await once(child, 'exit')) as [number | null];
  if (code !== exitCodes.done && !(interrupted && attachment)) {
    process.exitCode = code ?? exitCodes.failed;
    await attachment?.takeDown();
  }
  await attachment?.ended;
}

/** While it lasts, the file is up. */
class Attachment {
  readonly ended: Promise<void>;
  #link?: Link;
  #takingDown?: Promise<unknown>;

  constructor(
    private readonly file: string,
    private readonly output: Output,
    onAttached: () => void,
  ) {
    this.ended = this.#follow(onAttached).finally(() => this.#link?.close());
    // It is awaited once the child has gone.
    this.ended.catch(() => undefined);
  }

  takeDown(): Promise<unknown> {
    const isSecond = this.#takingDown !== undefined;
    if (!isSecond)
      this.output.hint('Stopping. A running job may finish; Ctrl-C again hands it back at once.');
    const link = this.#link;
    const down = link?.call('down', [this.file], isSecond ? 0 : usualGraceMs) ?? Promise.resolve(false);
    return (this.#takingDown = down.then((ends) => ends && link?.closed).catch(() => undefined));
  }

  get #isTakingDown(): boolean {
    return this.#takingDown !== undefined;
  }

  async #follow(onAttached: () => void): Promise<void> {
    const link = await Link.open();
    if (this.#isTakingDown) return link?.close();
    let over = link ? await this.#attach(link, onAttached) : false;
    while (!over && !this.#isTakingDown) over = await this.#startAgain();
    await this.#takingDown;
  }

  /** Resolves with whether the file was let go on purpose. */
  async #attach(link: Link, then: () => unknown): Promise<boolean> {
    this.#link = link;
    const over = new Promise<boolean>((resolve) => {
      link.onNotice = (notice) => {
        showNotice(this.output, notice);
        if (['down', 'detached'].includes(notice.event)) resolve(true);
      };
      void link.closed.then(() => resolve(false));
    });
    await link.call('attach', this.file);
    await then();
    return over;
  }

  async #startAgain(): Promise<boolean> {
    this.output.warn('The supervisor has ended, and is started again.');
    const link = await lockedLink(() => undefined);
    return this.#attach(link, async () => {
      if (readApplied(this.file)?.embedded) await link.call('serve', readRecord(serverRecord()) ?? {});
      await link.call('run', this.file, process.env);
      await link.call('unlock');
    });
  }
}
