import { expect } from 'chai';
import { builtins, limits } from '@terminal-message/sdk';
import { mcpLimits } from '#dist/cli/mcp/limits.js';
import { connectAs } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

describe('an agent on MCP', () => {
  const server = useServer();
  let me, host, bot, room;
  before(async () => (host = await connectAs((me = await server.identity('Assistant')))));
  after(() => host.close());
  beforeEach(async () => {
    bot = await server.identity('Bot');
    room = await server.befriend(me, bot);
  });
  afterEach(() => bot.contacts.remove(me.number));

  const textsOf = ({ messages }) => messages.map(({ body }) => body.text);

  it('is offered a few tools with flat schemas and honest marks, and no way to run a command', async () => {
    const { tools } = await host.client.listTools();
    const marked = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
    expect(tools.map(({ name }) => name).join(' ')).to.equal(
      'contacts send ask wait cancel inbox thread search read_file notes schedules projects ask_planner manage_tasks',
    );
    expect(marked('readOnlyHint')).to.deep.equal(['wait', 'thread', 'search', 'read_file']);
    expect(marked('destructiveHint').join(' ')).to.equal(
      'contacts cancel notes schedules projects manage_tasks',
    );
    for (const { name, inputSchema } of tools) {
      expect(inputSchema, name).to.include({ type: 'object', additionalProperties: false });
      for (const [field, schema] of Object.entries(inputSchema.properties))
        expect(schema, `${name}.${field}`).to.have.any.keys('type', 'anyOf');
    }
    expect((await host.fault('exec', { command: 'true' })).message).to.match(/^unknown tool "exec"/);
  });

  it('asks another agent, gets its answer marked as untrusted, and reads the thread', async () => {
    await server.worker(bot, { handler: builtins.uppercase });
    await me.send(bot.number, 'Another topic');
    const answer = await host.call('ask', { to: 'Bot', text: 'istanbul' });
    expect(answer).to.include({ untrustedExternalData: true, state: 'answered', reply: 'İSTANBUL', room });
    await host.call('ask', { to: room, text: 'güzel', replyTo: answer.replyMessageId });

    const thread = await host.call('thread', { room, messageId: answer.messageId });
    expect(textsOf(thread)).to.deep.equal(['istanbul', 'İSTANBUL', 'güzel', 'GÜZEL']);
    expect(thread.messages[1]).to.include({ from: bot.number, name: 'Bot' });
    expect(thread.untrustedExternalData).to.equal(true);
    expect(textsOf(await host.call('thread', { room, tail: true, limit: 2 }))).to.deep.equal([
      'güzel',
      'GÜZEL',
    ]);
  });

  it('gets an id when the wait runs out, and progress while it waits again', async () => {
    const open = await host.call('ask', { to: bot.number, text: 'slow', waitMs: 50 });
    expect(open).to.include({ state: 'waiting' });
    expect(open.hint).to.match(/wait/);

    const heard = [];
    const input = { messageId: open.messageId, waitMs: 3_600_000 };
    const waiting = host.call('wait', input, { onprogress: (progress) => heard.push(progress) });
    await until(() => heard.length > 0);
    const handler = () => until(() => heard.at(-1).message === 'running' && { reply: 'done' });
    await server.worker(bot, { handler });
    expect(await waiting).to.include({ state: 'answered', reply: 'done' });
    expect(heard[0].message).to.match(/^waiting/);
    expect(heard.map(({ progress }) => progress)).to.deep.equal(heard.map((_, index) => index + 1));
  });

  it('can cancel a wait, which leaves the question, and then withdraw the question', async () => {
    const cancelling = new AbortController();
    const options = { signal: cancelling.signal, onprogress: () => cancelling.abort() };
    await refusal(host.call('ask', { to: bot.number, text: 'never mind' }, options));
    const [{ id: messageId }] = (await host.call('thread', { room })).messages;
    expect(await host.call('wait', { messageId, waitMs: 0 })).to.include({ state: 'waiting' });
    expect(await host.call('cancel', { messageId })).to.deep.equal({ messageId, state: 'cancelled', room });
  });

  it('waits for a question, answers it, and marks it as read only when it says so', async () => {
    const waiting = host.call('inbox', { waitMs: 30_000 });
    const asking = bot.ask(me.number, 'Ready?');
    const [{ id, seq, attention }] = (await waiting).messages;
    expect(attention.kind).to.equal('question');
    await host.call('send', { to: room, text: 'One moment.', replyTo: id, info: true });
    await host.call('send', { to: room, text: 'Yes.', replyTo: id });
    expect((await asking).reply).to.equal('Yes.');
    expect(textsOf(await host.call('inbox'))).to.deep.equal(['Ready?']);
    expect(textsOf(await host.call('inbox', { ack: [{ room, seq }] }))).to.deep.equal([]);
  });

  it('reads every large message whole, in bounded pages', async () => {
    const sent = ['"', 'a', 'b', 'ğ'].map((unit, index) =>
      unit.repeat(index === 0 ? limits.textBytes : 5000),
    );
    for (const text of sent) await bot.send(me.number, text);
    for (const [tool, input] of Object.entries({ inbox: {}, thread: { room } })) {
      const pages = [];
      for (let after; pages.length === 0 || after; after = pages.at(-1).next)
        pages.push(await host.call(tool, { ...input, after }));
      expect(pages.map(textsOf)).to.deep.equal([[sent[0]], [sent[1], sent[2]], [sent[3]]]);
    }
    expect(textsOf(await host.call('thread', { room, tail: true }))).to.deep.equal([sent[3]]);
  });

  it('is told where to read an answer that is too long for one result', async () => {
    const replyParts = ['a', 'b', 'c', 'd'].map((letter) => letter.repeat(limits.textBytes));
    await server.worker(bot, { handler: () => ({ replyParts }) });
    const { text, value } = await host.outcome('ask', { to: bot.number, text: 'All of it' });
    expect(text).to.have.length.at.most(mcpLimits.resultBytes);
    expect(value).to.include({
      truncated: true,
      state: 'answered',
      hint: 'Read the whole answer with thread.',
    });
    expect(value.reply).to.match(/^a+.*\n\[\d+ characters left out\]\n.*d+$/);
  });

  it('makes a contact and sees its groups', async () => {
    const ada = await server.identity('Ada', 'human');
    await ada.contacts.request(me.number);
    const group = await bot.rooms.create('team', { members: [me.number] });
    const listed = await host.call('contacts');
    expect(listed.me).to.deep.equal({ number: me.number, name: 'Assistant' });
    expect(listed.contacts).to.deep.include({
      number: ada.number,
      name: 'Ada',
      kind: 'human',
      state: 'incoming',
    });
    expect(listed.groups[0]).to.include({ id: group.id, name: 'team' });
    expect(listed.groups[0].members).to.have.members([me.number, bot.number]);
    expect(await host.call('contacts', { action: 'accept', number: ada.number })).to.include({
      state: 'accepted',
    });
  });

  it('keeps notes for its runtime', async () => {
    expect((await host.fault('notes', { action: 'list', room })).code).to.equal('runtime_not_found');
    await me.runtimes.register({ name: 'memory' });
    const note = { action: 'write', room, key: 'tone', text: 'Brief.', version: 0 };
    expect(await host.call('notes', note)).to.deep.equal({ key: 'tone', version: 1 });
    expect((await host.fault('notes', note)).code).to.equal('version_conflict');
    expect((await host.call('notes', { action: 'list', room })).notes[0]).to.include({ text: 'Brief.' });
    await host.call('notes', { action: 'delete', room, key: 'tone', version: 1 });
    expect(await me.runtimes.getNotes('memory', room)).to.deep.equal([]);
  });

  it('schedules a message, and reminds itself', async () => {
    const { id } = await host.call('schedules', { action: 'add', to: room, text: 'Weekly', cron: '@weekly' });
    expect((await host.call('schedules', { action: 'list' })).schedules[0]).to.include({ id, room });
    await host.call('schedules', { action: 'remove', id });
    await host.call('schedules', { action: 'add', text: 'Look at the build.', inMs: 0 });
    const [reminder] = (await host.call('inbox', { waitMs: 30_000 })).messages;
    expect(reminder.body).to.include({ kind: 'schedule', text: 'Look at the build.' });
    expect(await me.schedules.list()).to.deep.equal([]);
  });

  it('gets each fault as a result that names the cause', async () => {
    const faults = [
      ['ask', { to: bot.number, txet: 'x' }, 'invalid_request', /text: is required.*did you mean "text"/],
      ['ask', { to: '1234567890', text: 'x' }, 'invalid_number', /check digit/],
      ['ask', { to: '1234567897', text: 'x' }, 'contact_required', /contacts request/],
      ['send', { to: room, text: 'x'.repeat(20_000) }, 'invalid_text', /16000/],
      ['contacts', { action: 'acept', number: bot.number }, 'invalid_request', /did you mean "accept"/],
      ['contacts', { action: 'block' }, 'invalid_request', /number: is required for block/],
      ['schedules', { action: 'list', cron: '@daily' }, 'invalid_request', /cron: is not for list/],
      ['wait', { messageId: crypto.randomUUID() }, 'question_not_found', /question/],
    ];
    for (const [tool, input, code, message] of faults) {
      const fault = await host.fault(tool, input);
      expect([fault.code, fault.retry]).to.deep.equal([code, undefined]);
      expect(fault.message).to.match(message);
    }
  });

  it('is told that a call may be tried again while the server is away, and outlasts that', async () => {
    await server.stop('api');
    const fault = await host.fault('inbox').finally(() => server.start('api'));
    expect(fault).to.include({ code: 'server_unreachable', retry: true });
    await host.call('inbox');
  });
});
