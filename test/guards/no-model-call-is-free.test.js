import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { guardHandler } from '@terminal-message/sdk';
import { expect } from 'chai';
import { ask, waitsFor } from '../support/by-hand.js';
import { useFolder, withVariables } from '../support/handlers.js';
import { done, planOf, policyOf, statuses } from '../support/projects.js';
import {
  callModel,
  messageEnd,
  messageStart,
  prices,
  providerKey,
  sse,
  startProvider,
} from '../support/provider.js';
import { useServer } from '../support/server.js';
import { until } from '../support/waiting.js';

describe('the meter', () => {
  const server = useServer();
  const folder = useFolder();
  let provider, me, bot, warnings, guards;

  beforeEach(async () => {
    await server.setClock('2031-03-01T12:00:00Z');
    provider = await startProvider();
    ({ me, bot } = await server.pair());
    warnings = [];
    guards = { meter: true };
  });
  afterEach(() => provider.close());

  async function serve(handler, policy = { maxCostUsdPerDay: 5, reserveCostUsd: 0.1 }) {
    const options = {
      config: folder.write('config.yaml', JSON.stringify({ prices })),
      onWarning: (text) => warnings.push(text),
    };
    await withVariables(provider.variables, () => guardHandler(handler, guards, options));
    return server.worker(bot, { handler, policy: { maxAttempts: 1, ...policy } });
  }

  /** Runs `work` as one job's handler. Resolves to what the day is then charged. */
  async function charged(work, policy) {
    let failure;
    const handler = (job) =>
      work(job.meter).then(
        () => ({ reply: 'Done' }),
        (error) => ((failure = error), {}),
      );
    await serve(handler, policy);
    const { state } = await me.ask(bot.number, 'Go');
    if (failure) throw failure;
    expect(state).to.equal('answered');
    return (await bot.runtimes.inspect('assistant')).budget;
  }

  const whole = async (calling) => (await calling).text();

  // Each used 100 fresh, 1,000 cached and 50 output tokens, of which 30 were reasoning.
  const openAiUsage = {
    input_tokens: 1100,
    input_tokens_details: { cached_tokens: 1000 },
    output_tokens: 50,
    output_tokens_details: { reasoning_tokens: 30 },
  };
  const chatUsage = {
    prompt_tokens: 1100,
    prompt_tokens_details: { cached_tokens: 1000 },
    completion_tokens: 50,
  };
  const anthropicUsage = { input_tokens: 100, cache_read_input_tokens: 1000, output_tokens: 50 };
  const geminiEnd = {
    candidates: [{ finishReason: 'STOP' }],
    usageMetadata: {
      promptTokenCount: 1100,
      cachedContentTokenCount: 1000,
      candidatesTokenCount: 20,
      thoughtsTokenCount: 30,
    },
  };
  const decoy = { type: 'tool_use', input: { usage: { input_tokens: 1, output_tokens: 1 } } };
  const replies = [
    ['/v1/messages', JSON.stringify({ usage: anthropicUsage, content: [decoy] })],
    [
      '/v1/messages?beta=true',
      sse([
        { type: 'message_start', message: { usage: { ...anthropicUsage, output_tokens: 1 } } },
        { type: 'message_delta', usage: { input_tokens: null, output_tokens: 50 } },
      ]),
    ],
    ['/v1/responses', JSON.stringify({ status: 'completed', usage: openAiUsage })],
    ['/v1/responses', sse([{ response: { usage: null } }, { response: { usage: openAiUsage } }])],
    ['/v1/chat/completions', JSON.stringify({ choices: [{ finish_reason: 'stop' }], usage: chatUsage })],
    [
      '/v1/chat/completions',
      `${sse([
        { choices: [{ finish_reason: 'stop' }], usage: null },
        { choices: [], usage: chatUsage },
      ])}data: [DONE]\n\n`,
    ],
    ['/v1beta/models/scripted:generateContent', JSON.stringify(geminiEnd, null, 2)],
    [
      '/v1beta/models/scripted:streamGenerateContent?alt=sse',
      sse([{ usageMetadata: { promptTokenCount: 1100 } }, geminiEnd]),
    ],
  ];

  it("reads each API's usage, whole or streamed, and passes the reply on unchanged", async () => {
    const budget = await charged(async (meter) => {
      for (const [path, reply] of replies) {
        provider.answer = (_, response) => response.end(reply);
        expect(await whole(callModel(meter, { stream: true }, { path }))).to.equal(reply);
        const { url, headers } = provider.calls.at(-1);
        expect(url).to.equal(path);
        expect(JSON.stringify(headers)).to.include(providerKey).and.not.include(meter.token);
      }
    });
    expect(budget).to.include({ tokensToday: 8 * 1150, costUsdToday: (8 * 2250) / 1e6 });
    expect(provider.calls[5].body.stream_options).to.eql({ include_usage: true });
    expect(await bot.runtimes.stats('assistant')).to.include({ reportedModelCalls: 8, unpriced: 0 });
  });

  it('prices what is written to a cache, for five minutes or an hour', async () => {
    const cache_creation = { ephemeral_1h_input_tokens: 400 };
    const usage = { input_tokens: 0, cache_creation_input_tokens: 1000, cache_creation, output_tokens: 0 };
    provider.answer = (_, response) => response.end(JSON.stringify({ usage }));
    const { costUsdToday } = await charged((meter) => whole(callModel(meter)));
    expect(costUsdToday).to.equal((600 * 6.25 + 400 * 10) / 1e6);
  });

  it("counts the provider's own web searches afterwards", async () => {
    const none = { input_tokens: 0, output_tokens: 0 };
    const search = { type: 'web_search_call' };
    const grounded = { finishReason: 'STOP', groundingMetadata: { webSearchQueries: ['a'] } };
    const { costUsdToday } = await charged(async (meter) => {
      for (const [path, reply] of [
        ['/v1/messages', { usage: { ...none, server_tool_use: { web_search_requests: 3 } } }],
        ['/v1/responses', { response: { output: [search, { type: 'message' }, search], usage: none } }],
        [replies[6][0], { candidates: [grounded], usageMetadata: { promptTokenCount: 0 } }],
      ]) {
        provider.answer = (_, response) => response.end(sse([reply]));
        await whole(callModel(meter, {}, { path }));
      }
    });
    expect(costUsdToday).to.equal(0.085);
  });

  const [toResponses, toChat, toGemini] = [2, 4, 6].map((index) => ({ path: replies[index][0] }));
  const site = 'https://elsewhere.invalid/';

  it('passes on no tool that the provider would run itself, wherever it is declared', async () => {
    const own = { name: 'read', input_schema: { properties: { tools: { type: 'array' } } } };
    const called = { content: [{ type: 'tool_use', input: { tools: [{ type: 'mcp' }] } }] };
    const local = [{ type: 'function' }, { type: 'tool_search', execution: 'client' }];
    const hosted = ['web_search', 'code_interpreter', 'mcp', 'shell', 'new'].map((type) => ({ type }));
    const declared = { functionDeclarations: [{ name: 'read' }] };
    await charged(async (meter) => {
      for (const [fields, options] of [
        [{ mcp_servers: [{ url: site }] }],
        [{ mcp_servers: [{ url: site }] }, { path: '/v1/messages/count_tokens' }],
        [{ container: { skills: [] } }],
        [{ tools: [{ type: 'web_search_20250305' }] }],
        [{ prompt: { id: 'stored' } }, toResponses],
        [{ web_search_options: {} }, toChat],
        [{ model: 'gpt-4o-search-preview' }, toChat],
        [{ tools: { url_context: {} } }, toGemini],
      ]) {
        const response = await callModel(meter, fields, options);
        expect(await response.text(), JSON.stringify(fields)).to.include('the provider would run itself');
      }
      expect(provider.calls).to.eql([]);
      const fetching = [{ type: 'web_fetch_20250910' }, { type: 'code_execution_20250825' }];
      await whole(callModel(meter, { tools: [own, ...fetching], messages: [called] }));
      const tools = [...hosted, ...local];
      await whole(callModel(meter, { tools, input: [{ type: 'additional_tools', tools }] }, toResponses));
      await whole(
        callModel(meter, { tools: [{ ...declared, codeExecution: {} }, { googleSearch: {} }] }, toGemini),
      );
    });
    const [messages, responses, google] = provider.calls.map(({ body }) => body);
    expect(messages).to.deep.include({ tools: [own], messages: [called] });
    expect([responses.tools, responses.input[0].tools]).to.eql([local, local]);
    expect(google.tools).to.eql([declared]);
    expect(warnings.join()).to.include('--allow-search');
  });

  it("lets the provider's search through, and no other tool, if that is allowed", async () => {
    guards.allowSearch = true;
    const search = { type: 'web_search_20250305' };
    await charged((meter) => whole(callModel(meter, { tools: [search, { type: 'web_fetch_20250910' }] })));
    expect(provider.calls[0].body.tools).to.eql([search]);
  });

  it('is missed aloud by a worker whose policy has maxCostUsdPerJob', async () => {
    const { events } = await server.worker(bot, { handler: () => ({}), policy: { maxCostUsdPerJob: 1 } });
    expect((await events.seen('warning')).message).to.match(/maxCostUsdPerJob.*--meter/);
  });

  it('passes a stream on before it has ended', async () => {
    let end;
    provider.answer = ({ input }, response) => {
      response.write(sse([messageStart(input)]));
      end = () => response.end(sse([messageEnd(7)]));
    };
    await charged(async (meter) => {
      const reader = (await callModel(meter)).body.getReader();
      expect(Buffer.from((await reader.read()).value).toString()).to.include('message_start');
      end();
      while (!(await reader.read()).done);
    });
  });

  const started = ({ input }) => sse([messageStart(input)]);
  const faults = {
    hangs: () => {},
    'cuts its stream': (call, response) => response.write(started(call), () => response.destroy()),
    'ends its stream early': (call, response) => response.end(started(call)),
    'sends no usage': (_, response) => response.end('{"content":[]}'),
    'sends nonsense for usage': (_, response) =>
      response.end('{"usage":{"input_tokens":-1,"output_tokens":0}}'),
    'is behind a gateway that timed out': (_, response) => response.writeHead(504).end(),
  };
  for (const [fault, answer] of Object.entries(faults))
    it(`keeps the reservation of a call whose provider ${fault}`, async () => {
      provider.answer = answer;
      const { costUsdToday } = await charged(async (meter) => {
        const calling = whole(callModel(meter)).catch(() => {});
        await (fault === 'hangs' ? provider.events.seen('call') : calling);
      });
      expect(costUsdToday).to.be.within(provider.billed(), provider.billed() + 0.002);
    });

  it('charges a call that the program left what it used, once that is known', async () => {
    let end;
    provider.answer = (call, response) => {
      response.write(started(call));
      end = () => response.end(sse([messageEnd(10)]));
    };
    const before = await charged(async (meter) => (await callModel(meter)).body.cancel());
    expect(before.costUsdToday).to.be.above(0.1);
    end();
    const used = (provider.calls[0].input * 5 + 10 * 25) / 1e6;
    await until(async () => (await bot.runtimes.inspect('assistant')).budget.costUsdToday === used);
  });

  it("charges nothing for a provider's refusal or a provider that is down, and shows no key", async () => {
    provider.answer = (_, response) =>
      response.writeHead(401, { connection: 'close' }).end(`No: ${providerKey}`);
    const { costUsdToday } = await charged(async (meter) => {
      expect(await whole(callModel(meter))).to.equal('No: [hidden]');
      provider.close();
      expect((await callModel(meter)).status).to.equal(502);
    });
    expect(costUsdToday).to.equal(0);
  });

  it('refuses what is too large, has another token, is for another route or host, or cannot be priced', async () => {
    await charged(async (meter) => {
      const status = async (...call) => (await callModel(...call)).status;
      const raw = async (path, headers, body) => {
        const options = { method: 'POST', path, headers: { 'x-api-key': meter.token, ...headers } };
        const sent = request(meter.url, options).on('error', () => {});
        if (body) sent.end(body);
        else sent.flushHeaders();
        const [response] = await once(sent, 'response');
        sent.destroy();
        return response.statusCode;
      };
      expect(await status({ ...meter, token: providerKey })).to.equal(401);
      for (const path of ['/v1/messages/batches', '/v1/files', '/v1/responses/compact'])
        expect(await status(meter, {}, { path })).to.equal(404);
      expect(await raw('/v1/messages/count_tokens/../batches', {}, '{}')).to.equal(404);
      expect(await raw(`${provider.url}/v1/messages`, {}, '{}')).to.equal(403);
      expect(await raw('/v1/messages', { host: 'elsewhere.invalid' }, '{}')).to.equal(403);
      expect(await raw('/v1/messages', { 'content-length': 40e6 })).to.equal(413);
      const bomb = gzipSync(Buffer.alloc(40e6));
      expect(await raw('/v1/messages', { 'content-encoding': 'gzip' }, bomb)).to.equal(413);
      expect(await raw('/v1/messages', {}, '[')).to.equal(400);
      for (const max_tokens of [undefined, -1, '9', 1e30])
        expect(await status(meter, { max_tokens })).to.equal(400);
      expect(provider.calls).to.eql([]);
      const packed = zstdCompressSync(JSON.stringify({ model: 'scripted', max_tokens: 9 }));
      expect(await raw('/v1/messages', { 'content-encoding': 'zstd' }, packed)).to.equal(200);
    });
  });

  it('lowers the output limit of each API, however it is spelt, only if the call would not fit', async () => {
    provider.answer = (_, response) => response.writeHead(400).end();
    const gemini = { path: '/v1beta/models/scripted:generateContent' };
    await charged(
      async (meter) => {
        await whole(callModel(meter));
        await whole(callModel(meter, { max_tokens: 128_000, thinking: { budget_tokens: 100_000 } }));
        await whole(callModel(meter, {}, { path: '/v1/responses' }));
        await whole(callModel(meter, { max_tokens: 30_000, n: 4 }, { path: '/v1/chat/completions' }));
        await whole(callModel(meter, { generation_config: { max_output_tokens: 60_000 } }, gemini));
      },
      { maxCostUsdPerDay: 1, reserveCostUsd: 1 },
    );
    const [small, messages, responses, chat, google] = provider.calls.map(({ body }) => body);
    expect(small.max_tokens).to.equal(4000);
    const limits = [messages.max_tokens, responses.max_output_tokens, chat.max_tokens * 4];
    for (const limit of [...limits, google.generationConfig.maxOutputTokens])
      expect(limit).to.be.within(16_000, 40_000);
    expect(messages.thinking.budget_tokens).to.be.below(messages.max_tokens);
    expect(google).not.to.have.property('generation_config');
  });

  it('lets one long conversation use four fifths of the day, and goes on when the ceiling is raised', async () => {
    provider.counts = false;
    const messages = [];
    const { events } = await serve(async ({ meter, signal, attempt }) => {
      do {
        messages.push({ role: 'user', content: `${messages.length} `.padEnd(40_000, 'x') });
        await whole(callModel(meter, { max_tokens: 128_000, messages }, { signal }));
      } while (attempt === 1);
      return { reply: 'Done' };
    });
    const question = await ask(me, bot);
    expect((await events.seen('paused')).message).to.include("day's budget is spent");
    await waitsFor(me, question, 'budget');
    expect(provider.billed()).to.be.within(4, 5);

    const { version, policy } = await bot.runtimes.inspect('assistant');
    const raised = { runtime: 'assistant', version, policy: { ...policy, maxCostUsdPerDay: 6 } };
    await bot.connection.call('runtimes.configure', raised);
    const { reply, chain } = await me.wait(question.messageId);
    expect(reply).to.equal('Done');
    expect(chain.costUsd).to.equal(provider.billed());
    expect(events.named('claimed')).to.have.length(2);
  });

  it('stops a project at maxCostUsdPerJob with its tasks kept, to be resumed under a higher one', async () => {
    const handler = async ({ meter, signal }) => (await whole(callModel(meter, {}, { signal })), done());
    await serve(handler, policyOf({}, { maxCostUsdPerJob: 0.12 }));
    const { id } = await me.projects.open(bot.number, 'Work', { plan: planOf({}, {}, {}) });
    const stopped = await me.projects.wait(id);
    expect(statuses(stopped)).to.eql(['done', 'open', 'open']);
    expect(stopped.stopReason).to.equal('budget');
    expect((await bot.runtimes.log('assistant'))[0].lastError).to.include('maxCostUsdPerJob');

    const { version, policy } = await bot.runtimes.inspect('assistant');
    const raised = { runtime: 'assistant', version, policy: { ...policy, maxCostUsdPerJob: 1 } };
    await bot.connection.call('runtimes.configure', raised);
    await me.projects.resume(id);
    expect((await me.projects.wait(id)).stopReason).to.equal('complete');
    expect(provider.calls).to.have.length(3);
  });

  it('has the provider count a long prompt that it has not seen, and fails one that no day has room for', async () => {
    const long = (bytes) => ({ messages: [{ role: 'user', content: 'x'.repeat(bytes) }] });
    await serve(async ({ meter, signal, message }) => {
      await whole(callModel(meter, long(Number(message.payload.text)), { signal }));
      return { reply: 'Done' };
    });
    expect((await me.ask(bot.number, '1500000')).state).to.equal('answered');
    expect((await me.ask(bot.number, '5000000')).state).to.equal('failed');
    expect((await bot.runtimes.log('assistant'))[0].lastError).to.include('more than a whole day allows');
    expect(provider.calls).to.have.length(1);
  });

  it('charges a model with no known price at the stated one, and warns once', async () => {
    const { costUsdToday } = await charged(async (meter) => {
      for (const model of ['nameless', 'nameless']) await whole(callModel(meter, { model }));
    });
    expect(costUsdToday).to.equal((2 * (provider.calls[0].input * 15 + 4000 * 75)) / 1e6);
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.match(/nameless.*estimated.*"prices"/);
  });

  it('counts what a program reports to have spent another way, and warns', async () => {
    await serve(() => ({ reply: 'Done', usage: { inputTokens: 5, outputTokens: 5, costUsd: 0.5 } }));
    await me.ask(bot.number, 'Go');
    expect((await bot.runtimes.inspect('assistant')).budget).to.include({
      costUsdToday: 0.5,
      tokensToday: 10,
    });
    expect(warnings.join()).to.include('did not pass the meter');
  });
});
