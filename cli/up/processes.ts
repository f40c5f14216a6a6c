// What `tm ps` adds on the machine where `tm up` runs the workers.
import { lines, oneLine, quoted } from '../output/format.js';
import { Link } from './link/link.js';
import { listApplied } from './state/applied.js';
import { logFolder } from './state/folder.js';

/** Nothing if no file has been applied to this server from here. */
export async function describeProcesses(server: string): Promise<string | undefined> {
  const applied = listApplied().filter(
    (each) => each.server === server && each.agents.length + (each.bridges?.length ?? 0) > 0,
  );
  if (applied.length === 0) return undefined;
  const link = await Link.open();
  const status = await link?.call('status').catch(() => undefined);
  link?.close();
  const faults = applied.flatMap(({ file }) => {
    const up = `tm up --file ${quoted(file)}`;
    const workers = status?.files.find((each) => each.file === file)?.workers;
    if (!workers) return `Not up: ${up}`;
    return workers.flatMap(({ agent, state, fault }) =>
      fault
        ? `${agent}: ${oneLine(fault)} ${state === 'failed' ? `Mend it, and run: ${up}` : 'It is being started again.'}`
        : [],
    );
  });
  return lines(...new Set(faults), `Logs: ${logFolder()}`);
}
