import { createServer, type Socket } from 'node:net';
import { TmError, messageOf } from '../../../shared/contract/errors.js';
import { execLimits } from '../../config/exec-limits.js';
import { greeting, type HostAnswer, type HostRequest } from '../protocol.js';
import type { ShutdownResult } from '../results.js';
import { act } from './actions.js';
import { Activity } from './activity.js';
import { claimSocket } from './claim-socket.js';
import { Sessions } from './sessions.js';

/** How long a stopping host waits for its last answers and exit notices. */
const lastWordsMs = 2000;

/** Serves one profile's sessions at `path`, unless another host does. Calls `onEnded` when nothing is left. */
export async function serve(
  path: string,
  onEnded: () => void,
  idleMs: number = execLimits.hostIdleMs,
): Promise<{ stop: () => void } | undefined> {
  const activity = new Activity();
  const sessions = new Sessions(activity);
  const server = createServer(converse);
  let stopping = false;

  function converse(socket: Socket): void {
    const hungUp = new AbortController();
    const release = activity.hold();
    socket.on('error', () => {}).once('close', release);
    // With no greeting, the client turns to the next host.
    if (stopping) return void socket.destroy();
    const cancel = () => hungUp.abort();
    socket.once('end', cancel).once('close', cancel).write(greeting);
    let line = '';
    socket.setEncoding('utf8').on('data', (text: string) => {
      line += text;
      if (text.endsWith('\n'))
        void answer(line, hungUp.signal).then((reply) => socket.end(`${JSON.stringify(reply)}\n`));
    });
  }

  async function answer(line: string, signal: AbortSignal): Promise<HostAnswer> {
    try {
      const request = JSON.parse(line) as HostRequest;
      if ('shutdown' in request) return { value: await stop({ asked: true }) };
      if ('process' in request) return { value: await act(sessions, request.process, signal) };
      if (stopping) throw new TmError('exec_host_lost', 'The exec host is shutting down. Call again.');
      return { value: await sessions.run(request.launch, signal) };
    } catch (error) {
      return (error instanceof TmError ? error : new TmError('exec_unavailable', messageOf(error))).toJSON();
    }
  }

  async function stop({ asked }: { asked: boolean }): Promise<ShutdownResult> {
    stopping = true;
    giveUpSocket?.();
    server.close();
    const endedSessions = await sessions.endAll({ known: asked });
    activity.whenIdleFor(0, onEnded);
    setTimeout(onEnded, lastWordsMs).unref();
    return { stopped: true, endedSessions };
  }

  const giveUpSocket = await claimSocket(server, path).catch((error) => {
    server.close();
    throw error;
  });
  if (!giveUpSocket) return void server.close();
  const host = { stop: () => void stop({ asked: false }) };
  activity.whenIdleFor(idleMs, host.stop);
  return host;
}
