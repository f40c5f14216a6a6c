// What every route answers each kind of caller.
import { routes } from '#dist/shared/contract/routes.js';
import { madeUpCommit } from '../support/git.js';
import { worstCase } from '../support/provider.js';

export const secret = 'words for members only';
export const [ok, scope, noRoom, noRuntime] = [
  200,
  'insufficient_scope',
  'room_not_found',
  'runtime_not_found',
];
const [noQuestion, noProject] = ['question_not_found', 'project_not_found'];
const [noAgent, forbidden, forOwner] = ['agent_not_found', 'forbidden', 'owner_required'];

const none = () => ({});
const inRoom = (more) => (world) => ({ room: world.room, ...more?.(world) });
const message = inRoom(({ messageId }) => ({ messageId }));
const member = inRoom(({ owner }) => ({ identity: owner.number }));
const question = ({ messageId }) => ({ messageId });
const agent = ({ bot }) => ({ agent: bot.number });
const [file, noFile] = [({ fileId }) => ({ id: fileId }), 'file_not_found'];
const runtime = (more) => (world) => ({ runtime: world.runtimeId, ...more });
const note = (more) => (world) => ({ runtime: world.runtimeId, room: world.room, ...more });
const leased =
  (more) =>
  ({ runtimeId, lease }) => ({ runtimeId, lease, ...more });
const [noSuchReader, noReader] = [(more) => () => ({ name: 'other', ...more }), 'reader_not_found'];
const noHook = 'hook_not_found';
const noRequest = 'request_not_found';
const asked = (more) => (world) => ({ messageId: world.requestId, ...more });
const [noChanges, { commit }] = ['changes_not_found', madeUpCommit()];
const work = (more) => (world) => ({ id: world.workId, ...more });
const project = (more) => (world) => ({ project: world.projectId, ...more });

// For each route: its input, and what it gives a stranger, an agent that has lost the room (as a removed
// contact and as a former member), and a read-only token of an agent that has the room.
export const table = {
  'server.info': [none, ok, ok, ok],
  'server.health': [none, ok, ok, ok],
  'identities.register': [() => ({ name: 'New' }), ok, ok, ok],
  'identities.me': [none, ok, ok, ok],
  'tokens.create': [() => ({ scopes: ['write'] }), ok, ok, scope],
  'tokens.list': [none, ok, ok, ok],
  'tokens.revoke': [({ spareTokenId }) => ({ id: spareTokenId }), 'token_not_found', ok, scope],
  'links.create': [none, ok, ok, ok],
  'links.redeem': [() => ({ secret: 'made up' }), 'link_refused', 'link_refused', 'link_refused'],
  'links.stay': [none, forbidden, forbidden, forbidden],
  'contacts.list': [none, ok, ok, ok],
  'contacts.change': [
    ({ outsider }) => ({ identity: outsider.number, action: 'accept' }),
    'contact_request_not_found',
    'contact_request_not_found',
    scope,
  ],
  'agents.create': [() => ({ name: 'New' }), forbidden, forbidden, scope],
  'agents.list': [none, ok, ok, ok],
  'agents.token': [agent, noAgent, noAgent, scope],
  'agents.adopt': [({ bot }) => ({ token: bot.token }), forbidden, forbidden, scope],
  'usage.read': [agent, noAgent, noAgent, noAgent],
  'invitations.create': [({ bot }) => ({ agents: [bot.number] }), forbidden, forbidden, scope],
  'invitations.list': [none, ok, ok, ok],
  'invitations.revoke': [
    ({ invitationId = crypto.randomUUID() }) => ({ id: invitationId }),
    'invitation_not_found',
    'invitation_not_found',
    scope,
  ],
  'invitations.accept': [() => ({ secret: 'made up', name: 'New' }), ...Array(3).fill('invitation_refused')],
  'hooks.add': [(world) => ({ ...agent(world), name: 'new' }), forbidden, forbidden, scope],
  'hooks.list': [none, ok, ok, ok],
  'hooks.log': [() => ({ name: 'ci' }), noHook, noHook, noHook],
  'hooks.remove': [() => ({ name: 'ci' }), noHook, noHook, scope],
  'hooks.deliver': [() => ({ hookId: crypto.randomUUID() }), noHook, noHook, noHook],
  'rooms.create': [
    ({ outsider }) => ({ name: 'g', members: [outsider.number] }),
    'contact_required',
    'contact_required',
    scope,
  ],
  'rooms.list': [none, ok, ok, ok],
  'rooms.changes': [none, ok, ok, ok],
  'rooms.get': [inRoom(), noRoom, noRoom, ok],
  'rooms.add': [member, noRoom, noRoom, scope],
  'rooms.remove': [member, noRoom, noRoom, scope],
  'rooms.leave': [inRoom(), noRoom, noRoom, scope],
  'messages.send': [inRoom(() => ({ text: 'hi' })), noRoom, noRoom, scope],
  'messages.history': [inRoom(), noRoom, noRoom, ok],
  'messages.get': [message, noRoom, noRoom, ok],
  'messages.thread': [message, noRoom, noRoom, ok],
  'messages.search': [() => ({ words: secret }), ok, ok, ok],
  'messages.erase': [message, noRoom, noRoom, scope],
  'files.upload': [inRoom(() => ({ name: 'a.txt' })), noRoom, noRoom, scope],
  'files.list': [inRoom(), noRoom, noRoom, ok],
  'files.get': [file, noFile, noFile, ok],
  'files.download': [file, noFile, noFile, ok],
  'inbox.read': [none, ok, ok, ok],
  'inbox.ack': [inRoom(() => ({ seq: '1' })), noRoom, noRoom, scope],
  'readers.open': [() => ({ name: 'phone' }), ok, ok, scope],
  'readers.list': [none, ok, ok, ok],
  'readers.read': [noSuchReader(), noReader, noReader, noReader],
  'readers.advance': [noSuchReader({ through: [] }), noReader, noReader, scope],
  'readers.report': [noSuchReader(), noReader, noReader, scope],
  'readers.remove': [noSuchReader(), noReader, noReader, scope],
  'questions.list': [inRoom(), noRoom, noRoom, ok],
  'questions.waiting': [none, ok, ok, ok],
  'questions.status': [question, noQuestion, noQuestion, ok],
  'questions.cancel': [question, noQuestion, noQuestion, scope],
  'runtimes.register': [() => ({ name: 'another' }), ok, ok, scope],
  'runtimes.list': [none, ok, ok, ok],
  'runtimes.inspect': [runtime(), noRuntime, ok, ok],
  'runtimes.stats': [runtime(), noRuntime, ok, ok],
  'runtimes.log': [runtime(), noRuntime, ok, ok],
  'runtimes.configure': [runtime({ version: 9, policy: {} }), noRuntime, 'version_conflict', scope],
  'runtimes.retry': [runtime(), noRuntime, ok, scope],
  'jobs.claim': [({ runtimeId, lease }) => ({ runtimeId, owner: lease.owner }), noRuntime, ok, scope],
  'jobs.heartbeat': [leased(), noRuntime, ok, scope],
  'jobs.progress': [leased({ batch: 2, events: [] }), noRuntime, ok, scope],
  'jobs.ofMessage': [question, ok, ok, ok],
  'progress.ofMessage': [question, 'message_not_found', 'message_not_found', ok],
  'progress.ofAgent': [({ bot }) => ({ agent: bot.number }), 'agent_not_found', ok, ok],
  'jobs.ask': [leased({ number: 1, question: { text: secret } }), noRuntime, ok, scope],
  'requests.list': [none, ok, ok, ok],
  'requests.get': [asked(), noRequest, noRequest, ok],
  'requests.answer': [asked({ text: 'Yes' }), noRequest, noRequest, scope],
  'meter.open': [leased(), noRuntime, ok, scope],
  'meter.reserve': [leased({ call: 1, worstCase }), noRuntime, ok, scope],
  'meter.settle': [leased({ call: 1, usage: {} }), noRuntime, ok, scope],
  'jobs.finish': [leased({ outcome: { type: 'result', result: { reply: 'hi' } } }), noRuntime, noRoom, scope],
  'notes.list': [note(), noRuntime, noRoom, ok],
  'notes.write': [note({ key: 'k', text: 't', version: 1 }), noRuntime, noRoom, scope],
  'notes.delete': [note({ key: 'k', version: 1 }), noRuntime, noRoom, scope],
  'exits.post': [() => ({ sessionId: 's', name: 'true', status: 'completed', exitCode: 0 }), ok, ok, scope],
  'projects.open': [inRoom(() => ({ text: 'work' })), noRoom, noRoom, scope],
  'projects.plan': [inRoom(() => ({ goal: 'work' })), noRoom, noRoom, scope],
  'projects.list': [none, ok, ok, ok],
  'projects.get': [project(), noProject, noProject, ok],
  'projects.receipt': [project(), noProject, noProject, ok],
  'projects.turns': [project(), noProject, noProject, ok],
  'projects.approve': [project(), noProject, noProject, scope],
  'projects.reject': [project(), noProject, noProject, scope],
  'projects.cancel': [project(), noProject, noProject, scope],
  'projects.resume': [project(), noProject, noProject, scope],
  'tasks.add': [project({ title: 't', acceptance: 'a' }), noProject, noProject, scope],
  'tasks.update': [project({ task: '1', title: 't' }), noProject, noProject, scope],
  'tasks.complete': [project({ task: '1', evidence: 'e' }), noProject, noProject, scope],
  'tasks.drop': [project({ task: '1' }), noProject, noProject, scope],
  'changes.list': [none, ok, ok, ok],
  'changes.get': [work(), noChanges, noChanges, ok],
  'changes.merged': [work({ commit, mergedAs: commit }), noChanges, noChanges, scope],
  'changes.discard': [work(), noChanges, noChanges, scope],
  'schedules.add': [inRoom(() => ({ text: 'hi', inMs: 0 })), noRoom, noRoom, scope],
  'schedules.list': [none, ok, ok, ok],
  'schedules.remove': [({ scheduleId }) => ({ id: scheduleId }), 'schedule_not_found', ok, scope],
  // Last, since they change what the others are tried on.
  'runtimes.set': [runtime({ changes: { concurrency: 8 } }), noRuntime, ok, scope],
  'runtimes.apply': [runtime({ policy: {} }), noRuntime, ok, scope],
  'runtimes.release': [runtime({ workerId: crypto.randomUUID() }), noRuntime, ok, scope],
  'runtimes.pause': [runtime(), noRuntime, ok, scope],
  'runtimes.resume': [runtime(), noRuntime, ok, scope],
  'runtimes.delete': [runtime(), noRuntime, ok, scope],
  'agents.delete': [agent, noAgent, noAgent, scope],
};

const all = (answer, names) => Object.fromEntries(names.split(' ').map((name) => [name, answer]));

const workersRoutes = Object.keys(routes).filter((name) => routes[name].path.includes(':runtimeId'));

// The callers below get what a stranger gets, except as follows.

/** A person who owns some other agent, and has come by this one's token. */
export const toAnotherOwner = {
  ...all(ok, 'agents.create'),
  ...all(noAgent, 'invitations.create hooks.add'),
  ...all('agent_required', `runtimes.register projects.plan ${workersRoutes.join(' ')}`),
};

/** The token of any owned agent, whatever it is tried on. */
export const toAnyOwnedAgent = all(
  forOwner,
  'tokens.create tokens.revoke links.create contacts.change runtimes.register runtimes.configure runtimes.apply ' +
    'runtimes.set runtimes.release runtimes.resume runtimes.retry runtimes.delete',
);

/** The agent's owner, who steers it and is no member of its room. */
export const toItsOwner = {
  ...toAnotherOwner,
  ...all(ok, 'tokens.revoke agents.token agents.adopt agents.delete usage.read'),
  ...all(ok, 'invitations.create invitations.revoke notes.list notes.write'),
  ...all(ok, 'runtimes.inspect runtimes.stats runtimes.log runtimes.retry runtimes.set runtimes.apply'),
  ...all(ok, 'runtimes.release runtimes.pause runtimes.resume runtimes.delete'),
  ...all(ok, 'hooks.add hooks.log hooks.remove'),
  ...all(ok, 'progress.ofMessage progress.ofAgent'),
  ...all('version_conflict', 'runtimes.configure notes.delete'),
};
