// What `tm doctor` looks at. A check that depends on one that failed is left out.
import { Connection } from '../../sdk/connection/connection.js';
import {
  type ProfileOptions,
  defaultServer,
  parseServer,
  resolveCredentials,
} from '../../sdk/config/profiles.js';
import { TmError } from '../../shared/contract/errors.js';
import { version } from '../../shared/installation/version.js';
import { named } from '../output/format.js';
import { checkAgents } from './agents.js';
import { type Finding, answerWithinMs, briefly, failed, failedBy, ok, warning } from './finding.js';
import { checkGuards } from './guards.js';
import { checkServices, findingOf, lacksDatabase, untilDatabaseIsMissed } from './services.js';

const oldestNode = '22.12';
const toleratedSkewMs = 5000;

export async function* examine(options: ProfileOptions): AsyncGenerator<Finding> {
  yield checkNode();
  yield* checkAgents();
  yield* checkGuards();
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
    const info = await Promise.race([
      connection.call('server.info', {}, briefly()),
      untilDatabaseIsMissed(connection),
    ]);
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
    return lacksDatabase(error) ? [findingOf('database_unreachable')] : [failedBy('server', error)];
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
