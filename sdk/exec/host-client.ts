import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { TmError } from '../../shared/contract/errors.js';
import { startDaemon } from '../children/daemon.js';
import { pickVariables } from '../children/environment.js';
import { onAbort } from '../../shared/async/abort.js';
import { greeting, type HostAnswer, type HostRequest } from './protocol.js';

const hostStarts = 5;
/** Calls that find no host at the same moment wait for one start. */
const starting = new Map<string, Promise<string>>();

/** The host's answer, or undefined if no host is running. */
export async function askHost<Value>(
  path: string,
  request: HostRequest,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  signal?.throwIfAborted();
  const socket = connect(path).setEncoding('utf8');
  const stopListening = onAbort([signal], () => socket.destroy());
  let received = '';
  socket.on('data', (text: string) => (received += text)).on('error', () => {});
  socket.write(`${JSON.stringify(request)}\n`);
  await new Promise((resolve) => socket.once('end', resolve).once('close', resolve));
  stopListening();

  if (received.length <= greeting.length || !received.endsWith('\n')) {
    signal?.throwIfAborted();
    if (received === '') return undefined;
    throw new TmError(
      'exec_host_lost',
      'The exec host ended during the call, and its commands with it. Start them again.',
    );
  }
  const answer = JSON.parse(received) as HostAnswer;
  if ('error' in answer) throw TmError.fromJSON(answer);
  return answer.value as Value;
}

export async function askOrStartHost<Value>(
  path: string,
  request: HostRequest,
  signal?: AbortSignal,
): Promise<Value> {
  let said = '';
  for (let starts = 0; ; starts += 1) {
    const value = await askHost<Value>(path, request, signal);
    if (value !== undefined) return value;
    if (starts === hostStarts) {
      throw new TmError('exec_unavailable', `The exec host did not start at ${path}. ${said}`.trim());
    }
    if (!starting.has(path))
      starting.set(
        path,
        startHost(path).finally(() => starting.delete(path)),
      );
    said = await starting.get(path)!;
  }
}

function startHost(path: string): Promise<string> {
  return startDaemon({
    command: process.execPath,
    // A small young generation is collected often, which frees a flood's read buffers as it goes.
    args: ['--max-semi-space-size=2', fileURLToPath(new URL('host/main.js', import.meta.url)), path],
    cwd: '/',
    // What Node itself needs to run, and to trust the server's certificate.
    env: pickVariables([
      'LD_LIBRARY_PATH',
      'NODE_EXTRA_CA_CERTS',
      'NODE_USE_SYSTEM_CA',
      'SSL_CERT_FILE',
      'SSL_CERT_DIR',
    ]),
  });
}
