// `tm up` without --detach: shows what happens, until Ctrl-C or `tm down`.
import { hasCode } from '../../shared/contract/errors.js';
import type { Context } from '../framework/context.js';
import { type Link, lockedLink } from './link/link.js';
import { usualGraceMs } from './link/protocol.js';
import { showNotice } from './report.js';
import { readRecord, serverRecord } from './state/folder.js';

export async function stayAttached({ output }: Context, link: Link, file: string, embedded: boolean): Promise<void> {
  let stopping = false;
  let asked: Promise<unknown> | undefined;
  function stop(): void {
    if (!stopping) output.hint('Stopping. A running job may finish; Ctrl-C again hands it back at once.');
    const down = link.call('down', [file], stopping ? 0 : usualGraceMs);
    asked = down.then((ends) => ends && link.closed).catch(() => undefined);
    stopping = true;
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
  output.closed.addEventListener('abort', stop);

  try {
    while (!(await untilDownOrLost(link, (notice) => showNotice(output, notice))) && !stopping) {
      output.warn('The supervisor has ended, and is started again.');
      link = await lockedLink(() => undefined);
      if (embedded) await link.call('serve', readRecord(serverRecord()) ?? {});
      await link.call('run', file, process.env, true);
      await link.call('unlock');
    }
    await asked;
  } catch (error) {
    if (!stopping || !hasCode(error, 'supervisor_lost')) throw error;
  } finally {
    link.close();
  }
}

/** Resolves with whether the file was taken down on purpose. */
function untilDownOrLost(link: Link, show: Link['onNotice']): Promise<boolean> {
  return new Promise((resolve) => {
    link.onNotice = (notice) => {
      show(notice);
      if (notice.event === 'down') resolve(true);
    };
    void link.closed.then(() => resolve(false));
  });
}
