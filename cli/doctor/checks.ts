// What `tm doctor` looks at. A check that depends on one that failed is left out.
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from '../../sdk/connection/connection.js';
import {
  type ProfileOptions,
  defaultServer,
  parseServer,
  resolveCredentials,
} from '../../sdk/config/profiles.js';
import { TmError, hasCode, messageOf } from '../../shared/contract/errors.js';
import { version } from '../../shared/installation/version.js';
import { named } from '../output/format.js';

export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  mend?: string;
}

const oldestNode = '22.12';
const toleratedSkewMs = 5000;
const answerWithinMs = 10_000;

const ok = (check: string, detail: string): Finding => ({ check, status: 'ok', detail });
const warning = (check: string, detail: string, mend: string): Finding => ({
  check,
  status: 'warning',
  detail,
  mend,
});
const failed = (check: string, detail: string, mend: string): Finding => ({
  check,
  status: 'failed',
  detail,
  mend,
});

/** The product's own errors give the cause in their first sentence, and then the mend. */
function failedBy(check: string, error: unknown): Finding {
  const [, cause = '', mend] = /^(.*?\.) (.*)$/s.exec(messageOf(error)) ?? [];
  return mend
    ? failed(check, cause, mend)
    : failed(check, messageOf(error), 'Mend that, and run "tm doctor" again.');
}

const briefly = () => ({ retries: 0, signal: AbortSignal.timeout(answerWithinMs) });

export async function* examine(options: ProfileOptions): AsyncGenerator<Finding> {
  yield checkNode();
  let server: string, token: string | undefined;
  try {
    ({ server, token } = resolveCredentials(options));
    yield ok('profile', `Its server is ${server}.`);
  } catch (error) {
    yield failedBy('profile', error);
    // The server can be examined without a token.
    server = parseServer(options.server ?? (process.env.TM_SERVER || defaultServer));
  }
  const connection = new Connection(server, token);
  try {
    const basics = await checkServer(connection);
    yield* basics;
    if (basics.some(({ status }) => status === 'failed')) return;
    if (token !== undefined) yield* checkAccess(connection);
    yield* await checkServices(connection).catch((error: unknown) => [failedBy('services', error)]);
  } finally {
    connection.close();
  }
}

function checkNode(): Finding {
  const { node } = process.versions;
  return node.localeCompare(oldestNode, 'en', { numeric: true }) >= 0
    ? ok('node', node)
    : warning('node', `${node} is older than supported.`, `Install Node ${oldestNode} or later.`);
}

async function checkServer(connection: Connection): Promise<Finding[]> {
  const { server } = connection;
  try {
    const sentAt = Date.now();
    const info = await connection.call('server.info', {}, briefly());
    if (info?.product !== 'terminal-message')
      return [failed('server', `${server} is not a Terminal Message server.`, 'Check the address.')];
    // The server read its clock at some moment during the request.
    const skewMs = Math.max(sentAt - Date.parse(info.time), Date.parse(info.time) - Date.now(), 0);
    return [
      info.version === version
        ? ok('server', `Version ${version} answers.`)
        : warning('server', `It runs ${info.version}, and this is tm ${version}.`, 'Upgrade the older one.'),
      skewMs <= toleratedSkewMs
        ? ok('clock', "It agrees with the server's.")
        : warning(
            'clock',
            `It is ${Math.round(skewMs / 1000)} s away from the server's, which decides deadlines.`,
            'Turn on time synchronisation (NTP) here and on the database.',
          ),
    ];
  } catch (error) {
    if (!(error instanceof TmError))
      return [
        failed('server', `${server} did not answer in time.`, "Check the address and the server's log."),
      ];
    return hasCode(error, 'unavailable') && error.message.includes('database')
      ? [
          failed(
            'database',
            'The server cannot reach it.',
            "Start PostgreSQL, and check the server's DATABASE_URL.",
          ),
        ]
      : [failedBy('server', error)];
  }
}

async function* checkAccess(connection: Connection): AsyncGenerator<Finding> {
  try {
    yield ok('token', `It is that of ${named(await connection.call('identities.me', {}, briefly()))}.`);
  } catch (error) {
    yield failedBy('token', error);
    return;
  }
  const link = await connection.link();
  let unsubscribe = () => {};
  yield await new Promise<Finding>((resolve) => {
    const blocked = warning(
      'socket',
      'No WebSocket opens, so workers fall back on long polls.',
      'Have the proxy pass the Upgrade and Connection headers.',
    );
    setTimeout(resolve, answerWithinMs, blocked).unref();
    unsubscribe = link.add({
      subscribe: (socket) => socket.emitWithAck('watch'),
      onListening: (listening) => resolve(listening ? ok('socket', 'A WebSocket opens.') : blocked),
      onRefused: (error) =>
        resolve(warning('socket', error.message, 'Give a worker a token with the scope "read".')),
      onSignal: () => {},
    });
  }).finally(() => unsubscribe());
}

/** A service that has just been killed still has its row, so only a sign of life from now on counts. */
async function checkServices(connection: Connection): Promise<Finding[]> {
  const look = () => connection.call('server.health', {}, briefly());
  let services = await look();
  const since = performance.now();
  for (let waitedMs = 0; services.some(({ silentMs }) => silentMs !== null && silentMs >= waitedMs);) {
    await sleep(200);
    waitedMs = performance.now() - since;
    services = await look();
  }
  const deaf = services.filter(({ notified }) => !notified).map(({ service }) => service);
  return [
    ...['scanner', 'dispatcher'].map((name) =>
      services.some(({ service, silentMs }) => service === name && silentMs !== null)
        ? ok(name, 'It is running.')
        : failed(name, 'None is running, so questions wait.', `Start one with "tm serve ${name}".`),
    ),
    deaf.length === 0
      ? ok('notifications', 'They arrive.')
      : warning(
          'notifications',
          `They do not reach: ${deaf.join(', ')}. Work goes on at the pace of the sweeps.`,
          'Behind a pooler, set TM_LISTEN_DATABASE_URL to a direct connection.',
        ),
  ];
}
