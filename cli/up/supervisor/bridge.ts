// One bridge of an applied file, and what is said of it.
import { dirname } from 'node:path';
import { configDirectory } from '../../../sdk/config/profiles.js';
import type { WantedBridge } from '../file/wanted.js';
import type { Notice } from '../link/protocol.js';
import type { Applied } from '../state/applied.js';
import { KeptProcess, type Line, describeEnd } from './kept-process.js';
import { writeLog } from './log.js';
import { stamped } from './worker.js';

export function keepBridge(
  { server, bridgeToken, file }: Applied,
  bridge: WantedBridge,
  env: NodeJS.ProcessEnv,
  tell: (notice: Notice) => void,
): KeptProcess {
  function report(notice: Notice): void {
    if (!notice.private) writeLog(`bridge-${bridge.name}`, notice.text);
    tell({ ...notice, agent: bridge.name });
  }
  const identity = { TM_SERVER: server, TM_TOKEN: bridgeToken?.token, TM_CONFIG_DIR: configDirectory() };
  return new KeptProcess({
    next: () => ({
      args: bridge.args,
      cwd: dirname(file),
      env: { ...env, ...bridge.env, ...identity, TM_PROFILE: undefined },
    }),
    onLine(line) {
      const notice = noticeOf(line);
      if (notice) report(notice);
    },
    onEnd({ fault, delayMs }) {
      if (fault === undefined) return;
      const event = delayMs === undefined ? 'gave_up' : 'restarting';
      report({ event, fault, delayMs, text: stamped(describeEnd('It', fault, delayMs)) });
    },
  });
}

/** An event's `text` says it to a person. One that is `private` reaches the terminal, and no log. */
function noticeOf(line: Line): Notice | undefined {
  const { event, text, plain, warning } = line as Line & { text?: string; warning?: { message: string } };
  if (event === 'ready') return { ...line, event: 'bridge_ready', text: stamped(text ?? 'it is listening') };
  if (event) return text === undefined ? undefined : { ...line, event, text: stamped(text) };
  if (warning) return { event: 'warning', text: warning.message };
  return plain ? { event: 'output', text: plain } : undefined;
}
