import { createAcpHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { attempt, inProject, lineIn, useFolder } from '../support/handlers.js';
import { isAlive } from '../support/liveness.js';

const agent = { command: process.execPath, args: [inProject('test/handlers/programs/acp-agent.js')] };
const turn = (script, { config, ...options } = {}) =>
  attempt(createAcpHandler({ ...agent, ...config }, { onWarning: () => {} }), {
    text: JSON.stringify(script),
    ...options,
  });
const chunk = (text, more) => [
  'update',
  { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text }, ...more },
];
const spent = (amount) => [
  'update',
  { sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount, currency: 'USD' } },
];

describe('an ACP handler', function () {
  this.timeout(30_000);
  const folder = useFolder();

  it('answers with every message chunk in order, without thoughts, and ends the agent', async () => {
    const pid = folder.path('pid');
    const words = Array.from({ length: 500 }, (_, index) => `ş${index},`);
    const thought = chunk('private', { sessionUpdate: 'agent_thought_chunk' });
    const { result } = await turn({ steps: [['log', pid], thought, ...words.map((word) => ['say', word])] });
    expect(result).to.eql({ reply: words.join('') });
    expect(isAlive(await lineIn(pid))).to.equal(false);
  });

  it('puts a blank line between two messages', async () => {
    const steps = [
      chunk('On', { messageId: 'a' }),
      chunk('e.', { messageId: 'a' }),
      chunk('Two.', { messageId: 'b' }),
    ];
    expect((await turn({ steps })).result.reply).to.equal('One.\n\nTwo.');
  });

  it('answers with its last word, and not with its narration between steps', async () => {
    const step = (toolCallId) => ['update', { sessionUpdate: 'tool_call', toolCallId, title: 'Look' }];
    const steps = [['say', 'Let me look.'], step('a'), ['say', 'It is 42.'], step('b'), ['say', '\n']];
    expect((await turn({ steps })).result.reply).to.equal('It is 42.');
  });

  it('keeps all of an answer during which an earlier step ends', async () => {
    const step = (sessionUpdate, status) => [
      'update',
      { sessionUpdate, toolCallId: 'a', title: 'Look', status },
    ];
    const steps = [
      step('tool_call'),
      ['say', 'It is '],
      step('tool_call_update', 'completed'),
      ['say', '42.'],
    ];
    expect((await turn({ steps })).result.reply).to.equal('It is 42.');
  });

  it('warns, once, of an agent that has no mode in which it asks', async () => {
    const warnings = [];
    const handler = createAcpHandler(agent, { onWarning: (text) => warnings.push(text) });
    for (const text of ['{}', '{}']) await attempt(handler, { text });
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('--allow binds only');
  });

  it('refuses every permission by default', async () => {
    expect((await turn({ steps: [['askPermission', { kind: 'read' }]] })).result.reply).to.equal(
      'reject_once',
    );
  });

  it('permits only the allowed kinds of tool, and never for always', async () => {
    const steps = [
      ['askPermission', { kind: 'edit' }],
      ['askPermission', { kind: 'execute' }],
      ['askPermission', {}],
      ['askPermission', { kind: 'edit', offer: ['allow_always'] }],
      ['update', { sessionUpdate: 'tool_call', toolCallId: 'call', title: 'Edit', kind: 'edit' }],
      ['askPermission', {}],
    ];
    const { result } = await turn({ steps }, { config: { allow: ['edit'] } });
    expect(result.reply).to.equal('allow_once reject_once reject_once cancelled allow_once');
  });

  it('cancels the session on a stop, and keeps no half answer', async () => {
    const [pid, heard] = [folder.path('pid'), folder.path('heard')];
    const stop = new AbortController();
    const ended = turn(
      {
        steps: [
          ['say', 'half'],
          ['log', pid],
          ['recordNext', heard],
        ],
      },
      { stop },
    );
    await lineIn(pid);
    stop.abort();
    expect(await ended).to.include({ type: 'stopped', stuck: undefined });
    expect(await lineIn(heard)).to.equal('session/cancel');
  });

  it('reports the usage that the agent gives', async () => {
    const end = {
      result: { stopReason: 'end_turn', usage: { totalTokens: 30, inputTokens: 5, outputTokens: 10 } },
    };
    const { result } = await turn({ steps: [spent(0.5)], end });
    expect(result).to.eql({ usage: { modelCalls: 1, inputTokens: 20, outputTokens: 10, costUsd: 0.5 } });
  });

  it('cancels a turn that passes its allowance', async () => {
    const script = {
      steps: [spent(0.6), ['recordNext', folder.path('heard')]],
      end: { result: { stopReason: 'cancelled' } },
    };
    expect((await turn(script, { allowance: { costUsd: 0.5 } })).result.fail).to.include('allowance');
  });

  const ends = [
    ['fails for good on a refusal', { result: { stopReason: 'refusal' } }, 'fail'],
    [
      'pauses the runtime when the agent wants a login',
      { error: { code: -32000, message: 'Auth' } },
      'pause',
    ],
    [
      'waits for a quota',
      { error: { code: -32603, message: 'Internal', data: 'Rate limit' } },
      'retryAfterMs',
    ],
  ];
  for (const [name, end, key] of ends) {
    it(name, async () =>
      expect((await turn({ steps: [['say', 'half']], end })).result).to.have.all.keys(key),
    );
  }

  it("keeps an error's words for the operator alone", async () => {
    const end = await turn({ end: { error: { code: -32603, message: 'hunter2' } } });
    expect(end).to.include({ cause: 'agent_error', detail: 'hunter2' });
    expect(end.message).not.to.include('hunter2');
  });

  it('fails the attempt when the agent crashes in its turn', async () => {
    const end = await turn({
      steps: [
        ['say', 'half'],
        ['exit', 7],
      ],
    });
    expect(end).to.include({ cause: 'process_exit_code', message: 'The program exited with code 7' });
  });

  const strangers = [
    ['another version', { args: [...agent.args, '9'] }, 'agent_invalid_output'],
    ['silence', { command: 'sleep', args: ['600'], startTimeoutMs: 100 }, 'agent_invalid_output'],
    ['a plain answer', { command: 'echo', args: ['Hello'] }, 'agent_invalid_output'],
    ['a flood', { command: 'yes', args: ['x'.repeat(200)] }, 'process_stdout_too_large'],
  ];
  for (const [name, config, cause] of strangers) {
    it(`fails the attempt for ${name} in place of ACP`, async () => {
      expect(await turn({}, { config })).to.include({ cause });
    });
  }
});
