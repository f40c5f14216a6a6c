// One worker of an applied agent, and what is said of it.
import { dirname } from 'node:path';
import { configDirectory } from '../../../sdk/config/profiles.js';
import type { WorkerEvent } from '../../../sdk/worker/events.js';
import { localTime } from '../../output/format.js';
import { describeWorkerEvent } from '../../output/worker-events.js';
import type { Notice } from '../link/protocol.js';
import type { Applied, AppliedAgent } from '../state/applied.js';
import { forgetWorker, noteWorker, releaseWorker } from './dead-workers.js';
import { KeptProcess, type Line, describeEnd } from './kept-process.js';
import { writeLog } from './log.js';

/** A job ends by its own limits. Only `tm down` cuts one short. */
const grace = '--grace=24d';

export const stamped = (text: string) => `${localTime(new Date(), { seconds: true })}  ${text}`;

export function keepWorker(
  applied: Applied,
  agent: AppliedAgent,
  env: NodeJS.ProcessEnv,
  tell: (notice: Notice) => void,
): KeptProcess {
  let workerId = '';
  const secrets = (applied.bridges ?? []).flatMap(({ variables }) => variables);
  const withoutBridgeSecrets = Object.fromEntries(
    secrets.filter((name) => !agent.variables.includes(name)).map((name) => [name, undefined]),
  );
  function report(notice: Notice): void {
    // What a handler printed may hold a message's text or a key.
    if (notice.event !== 'printed') writeLog(`agent-${agent.name}`, notice.text);
    tell({ ...notice, agent: agent.name });
  }
  return new KeptProcess({
    next() {
      noteWorker(applied, agent, (workerId = crypto.randomUUID()));
      const identity = { TM_SERVER: applied.server, TM_TOKEN: agent.token, TM_CONFIG_DIR: configDirectory() };
      return {
        args: ['worker', 'run', agent.runtime, `--worker-id=${workerId}`, grace, '--from-up', ...agent.args],
        cwd: dirname(applied.file),
        env: { ...env, ...withoutBridgeSecrets, ...identity, TM_PROFILE: undefined },
      };
    },
    onLine(line) {
      const notice = noticeOf(line);
      if (notice) report(notice);
    },
    onEnd({ clean, fault, delayMs }) {
      if (clean) forgetWorker(applied, workerId);
      else void releaseWorker(applied, agent, workerId, env);
      if (fault === undefined) return;
      const event = delayMs === undefined ? 'gave_up' : 'restarting';
      report({ event, fault, delayMs, text: stamped(describeEnd('A worker', fault, delayMs)) });
    },
  });
}

function noticeOf(line: Line): Notice | undefined {
  const { event, plain, printed, warning } = line as Line & {
    printed?: string;
    warning?: { message: string };
  };
  if (event === 'ready') return { ...line, event: 'worker_ready', text: stamped('a worker is listening') };
  if (event) return { ...line, event, text: describeWorkerEvent(line as WorkerEvent) };
  if (warning) return { event: 'warning', text: warning.message };
  if (printed) return { event: 'printed', text: printed };
  return plain ? { event: 'output', text: plain } : undefined;
}
