// Where each endpoint lives and what it needs. It is apart from the schemas so that a client can
// make a request without loading zod.
import { TmError } from './errors.js';

export const scopes = ['read', 'write', 'contacts'] as const;
export type Scope = (typeof scopes)[number];

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  /** The scopes that the token must hold; `public` needs no token. */
  needs: readonly Scope[] | 'public';
  /** Which of its bodies is a file's bytes, and not JSON. */
  raw?: 'request' | 'response';
  /** Of a success, if it is not 200. */
  status?: number;
}

const read = ['read'] as const;
const write = ['write'] as const;
const work = ['read', 'write'] as const;
const own = scopes;

const route = <const Needs extends Route['needs']>(
  method: Route['method'],
  path: string,
  needs: Needs,
  raw?: Route['raw'],
) => ({
  method,
  path: `/v1${path}`,
  needs,
  raw,
});

export const routes = {
  'server.info': route('GET', '/server', 'public'),
  'server.health': route('GET', '/server/health', 'public'),
  'identities.register': route('POST', '/identities', 'public'),
  'identities.me': route('GET', '/me', []),
  'tokens.create': route('POST', '/tokens', []),
  'tokens.list': route('GET', '/tokens', read),
  'tokens.revoke': route('DELETE', '/tokens/:id', []),
  'links.create': route('POST', '/sign-in-links', read),
  'links.redeem': route('POST', '/sign-in', 'public'),
  'links.stay': route('POST', '/sign-in/stay', []),
  'contacts.list': route('GET', '/contacts', read),
  'contacts.change': route('POST', '/contacts/:identity/:action', ['contacts']),

  'agents.create': route('POST', '/agents', own),
  'agents.list': route('GET', '/agents', read),
  'agents.token': route('POST', '/agents/:agent/tokens', own),
  'agents.adopt': route('POST', '/adoptions', own),
  'agents.delete': route('DELETE', '/agents/:agent', own),
  'usage.read': route('GET', '/usage', read),
  'invitations.create': route('POST', '/invitations', own),
  'invitations.list': route('GET', '/invitations', read),
  'invitations.revoke': route('DELETE', '/invitations/:id', ['contacts']),
  'invitations.accept': route('POST', '/join', 'public'),

  'hooks.add': route('POST', '/hooks', own),
  'hooks.list': route('GET', '/hooks', read),
  'hooks.log': route('GET', '/hooks/:name/log', read),
  'hooks.remove': route('DELETE', '/hooks/:name', write),
  'hooks.deliver': { ...route('POST', '/deliveries/:hookId', 'public', 'request'), status: 202 },

  'rooms.create': route('POST', '/rooms', write),
  'rooms.list': route('GET', '/rooms', read),
  'rooms.changes': route('GET', '/room-changes', read),
  'rooms.get': route('GET', '/rooms/:room', read),
  'rooms.add': route('PUT', '/rooms/:room/members/:identity', write),
  'rooms.remove': route('DELETE', '/rooms/:room/members/:identity', write),
  'rooms.leave': route('POST', '/rooms/:room/leave', write),

  'messages.send': route('POST', '/rooms/:room/messages', write),
  'messages.history': route('GET', '/rooms/:room/messages', read),
  'messages.get': route('GET', '/rooms/:room/messages/:messageId', read),
  'messages.thread': route('GET', '/rooms/:room/messages/:messageId/thread', read),
  'messages.erase': route('DELETE', '/rooms/:room/messages/:messageId', write),
  // A POST, so that the words are in no proxy's log.
  'messages.search': route('POST', '/search', read),
  'files.upload': route('POST', '/files', write, 'request'),
  'files.list': route('GET', '/rooms/:room/files', read),
  'files.get': route('GET', '/files/:id', read),
  'files.download': route('GET', '/files/:id/content', read, 'response'),
  'inbox.read': route('GET', '/inbox', read),
  'inbox.ack': route('POST', '/rooms/:room/ack', write),
  'readers.open': route('PUT', '/readers/:name', work),
  'readers.list': route('GET', '/readers', read),
  'readers.read': route('GET', '/readers/:name/feed', read),
  'readers.advance': route('POST', '/readers/:name/advance', work),
  'readers.report': route('POST', '/readers/:name/report', work),
  'readers.remove': route('DELETE', '/readers/:name', work),
  'questions.list': route('GET', '/rooms/:room/questions', read),
  'questions.waiting': route('GET', '/questions', read),
  'questions.status': route('GET', '/questions/:messageId', read),
  'questions.cancel': route('POST', '/questions/:messageId/cancel', work),

  'runtimes.register': route('POST', '/runtimes', work),
  'runtimes.list': route('GET', '/runtimes', read),
  'runtimes.inspect': route('GET', '/runtimes/:runtime', read),
  'runtimes.stats': route('GET', '/runtimes/:runtime/stats', read),
  'runtimes.log': route('GET', '/runtimes/:runtime/log', read),
  'runtimes.configure': route('PUT', '/runtimes/:runtime/policy', work),
  'runtimes.apply': route('PUT', '/runtimes/:runtime', work),
  'runtimes.set': route('POST', '/runtimes/:runtime/policy', work),
  'runtimes.release': route('POST', '/runtimes/:runtime/workers/:workerId/release', work),
  'runtimes.pause': route('POST', '/runtimes/:runtime/pause', work),
  'runtimes.resume': route('POST', '/runtimes/:runtime/resume', work),
  'runtimes.retry': route('POST', '/runtimes/:runtime/retry', work),
  'runtimes.delete': route('DELETE', '/runtimes/:runtime', work),
  'jobs.claim': route('POST', '/runtimes/:runtimeId/claim', work),
  'jobs.heartbeat': route('POST', '/runtimes/:runtimeId/heartbeat', work),
  'jobs.finish': route('POST', '/runtimes/:runtimeId/finish', work),
  'jobs.progress': route('POST', '/runtimes/:runtimeId/progress', work),
  'jobs.ofMessage': route('GET', '/messages/:messageId/jobs', read),
  'progress.ofMessage': route('GET', '/messages/:messageId/progress', read),
  'progress.ofAgent': route('GET', '/agents/:agent/progress', read),
  'jobs.ask': route('POST', '/runtimes/:runtimeId/requests', work),
  'requests.list': route('GET', '/requests', read),
  'requests.get': route('GET', '/requests/:messageId', read),
  'requests.answer': route('POST', '/requests/:messageId/answer', work),
  'meter.open': route('POST', '/runtimes/:runtimeId/meter', work),
  'meter.reserve': route('POST', '/runtimes/:runtimeId/meter/reserve', work),
  'meter.settle': route('POST', '/runtimes/:runtimeId/meter/settle', work),
  'notes.list': route('GET', '/runtimes/:runtime/rooms/:room/notes', read),
  'notes.write': route('PUT', '/runtimes/:runtime/rooms/:room/notes/:key', work),
  'notes.delete': route('DELETE', '/runtimes/:runtime/rooms/:room/notes/:key', work),

  'exits.post': route('POST', '/exits', write),

  'projects.open': route('POST', '/projects', work),
  'projects.plan': route('POST', '/plans', work),
  'projects.list': route('GET', '/projects', read),
  'projects.get': route('GET', '/projects/:project', read),
  'projects.receipt': route('GET', '/projects/:project/receipt', read),
  'projects.turns': route('GET', '/projects/:project/turns', read),
  'projects.approve': route('POST', '/projects/:project/approve', work),
  'projects.reject': route('POST', '/projects/:project/reject', work),
  'projects.cancel': route('POST', '/projects/:project/cancel', work),
  'projects.resume': route('POST', '/projects/:project/resume', work),
  'tasks.add': route('POST', '/projects/:project/tasks', work),
  'tasks.update': route('PUT', '/projects/:project/tasks/:task', work),
  'tasks.complete': route('POST', '/projects/:project/tasks/:task/complete', work),
  'tasks.drop': route('POST', '/projects/:project/tasks/:task/drop', work),
  'changes.list': route('GET', '/changes', read),
  'changes.get': route('GET', '/changes/:id', read),
  'changes.merged': route('POST', '/changes/:id/merged', work),
  'changes.discard': route('POST', '/changes/:id/discard', work),
  'schedules.add': route('POST', '/schedules', write),
  'schedules.list': route('GET', '/schedules', read),
  'schedules.remove': route('DELETE', '/schedules/:id', write),
} as const satisfies Record<string, Route>;

export type EndpointName = keyof typeof routes;

/** A second call of these would do the work twice or be refused, so a client never repeats them. */
const unrepeatable: ReadonlySet<EndpointName> = new Set([
  'identities.register',
  'tokens.create',
  'tokens.revoke',
  'links.create',
  'links.redeem',
  'agents.token',
  'agents.delete',
  'invitations.create',
  'invitations.revoke',
  'invitations.accept',
  'hooks.add',
  'hooks.remove',
  'hooks.deliver',
  'rooms.create',
  'rooms.leave',
  'readers.remove',
  'runtimes.configure',
  'runtimes.retry',
  'runtimes.delete',
  'notes.write',
  'notes.delete',
  'projects.resume',
  'tasks.add',
  'schedules.remove',
] as const);

type Fields = Record<string, unknown>;

const hasKey = ({ key }: Fields) => key !== undefined;

/** These may be repeated only with some inputs. */
const repeatableIf: Partial<Record<EndpointName, (input: Fields) => boolean>> = {
  'contacts.change': ({ action }) => action !== 'reject',
  'messages.send': hasKey,
  'files.upload': hasKey,
  'projects.open': hasKey,
  'projects.plan': hasKey,
  'schedules.add': hasKey,
  'jobs.claim': ({ owner }) => owner !== undefined,
};

/** Whether a client that has had no response may make the call again. */
export function isRepeatable(name: EndpointName, input: object): boolean {
  return repeatableIf[name]?.(input as Fields) ?? !unrepeatable.has(name);
}

/** Whether its fields go in a JSON body, and not in the query. */
export function hasBody({ method, raw }: Route): boolean {
  return (method === 'POST' || method === 'PUT') && raw !== 'request';
}

/** Spreads an endpoint's input over the path and then the body or the query. */
export function toRequest(
  name: EndpointName,
  input: object,
): { method: string; path: string; body?: string } {
  const { method, path: pattern } = routes[name];
  const fields = new Map<string, unknown>(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = pattern.replace(/:(\w+)/g, (_, field: string) => {
    const value = fields.get(field);
    if (typeof value !== 'string' || value === '')
      throw new TmError('invalid_request', `${field}: is required (string)`);
    fields.delete(field);
    return encodeURIComponent(value.toWellFormed());
  });
  if (hasBody(routes[name])) return { method, path, body: JSON.stringify(Object.fromEntries(fields)) };
  const query = new URLSearchParams(
    [...fields].map(([field, value]): [string, string] => [field, String(value)]),
  );
  return { method, path: fields.size > 0 ? `${path}?${query.toString()}` : path };
}
