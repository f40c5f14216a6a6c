import { expect } from 'chai';
import * as fc from 'fast-check';
import { createInputBound } from '#dist/sdk/meter/input-bound.js';
import { readPrompt } from '#dist/sdk/meter/prompt.js';
import { pickValues } from '#dist/sdk/meter/json-values.js';
import { meterObstacle } from '#dist/sdk/meter/providers.js';
import { amountOf, fit } from '#dist/services/api/meter/fit.js';
import { ask, askMany, byHand, textOf } from '../support/by-hand.js';
import { worstCase } from '../support/provider.js';
import { useServer } from '../support/server.js';
import { refusal, until } from '../support/waiting.js';

const seeded = { seed: 20, numRuns: 300 };

describe("a model call's reservation", () => {
  const server = useServer();
  const worth = (inputCostUsd) => ({ ...worstCase, inputCostUsd });

  async function meteredAt(time, policy) {
    await server.setClock(time);
    const { me, bot } = await server.pair();
    const queue = await byHand(bot, { maxCostUsdPerDay: 5, reserveCostUsd: 2, ...policy });
    await askMany(me, bot, 1);
    const { lease } = await queue.claim();
    const send = (name, input) =>
      bot.connection.call(`meter.${name}`, { runtimeId: queue.id, lease, ...input });
    await send('open');
    return {
      me,
      bot,
      queue,
      lease,
      reserve: (call, usd, more) => send('reserve', { call, worstCase: worth(usd), ...more }),
      settle: (call, costUsd) =>
        send('settle', { call, usage: { inputTokens: 1, outputTokens: 1, costUsd } }),
      today: async () => (await queue.inspect()).budget.costUsdToday,
    };
  }

  it('leaves a crash charged what was spent and in flight, and a stale worker no further call', async () => {
    const { queue, lease, reserve, settle, today } = await meteredAt('2031-03-01T12:00:00Z');
    expect(await today()).to.equal(0);
    await reserve(1, 3);
    expect(await reserve(2, 3)).to.eql({ verdict: 'wait' });
    await settle(1, 0.25);
    await Promise.all([settle(1, 0), reserve(2, 1), reserve(2, 1)]);
    await refusal(reserve(3, 1, { lease: { ...lease, owner: crypto.randomUUID() } }), 'lease_lost');
    await server.advanceClock(3_600_000);
    await queue.counts('queued', 1);
    await refusal(reserve(3, 1), 'lease_lost');
    expect(await today()).to.equal(1.25);
    await settle(2, 0.5);
    expect(await today()).to.equal(0.75);
  });

  it('counts on both days if the call is under way at midnight', async () => {
    const { reserve, settle, today } = await meteredAt('2031-04-01T23:59:50Z');
    await reserve(1, 1);
    await settle(1, 1);
    await reserve(2, 3);
    await server.setClock('2031-04-02T00:00:01Z');
    await settle(2, 3);
    expect(await today()).to.equal(0);
    expect((await reserve(3, 2.5)).verdict).to.equal('day_spent');
    expect((await reserve(4, 2)).verdict).to.equal('granted');
  });

  it('counts on the new day however long before midnight it began, unless its attempt was long over', async () => {
    const { queue, lease, reserve, settle } = await meteredAt('2031-05-01T23:20:00Z');
    await reserve(1, 3);
    // As if its worker had renewed the lease all along.
    await server.sql(`UPDATE attempts SET expires_at = '2031-05-02T01:00Z' WHERE runtime_id = $1`, [
      queue.id,
    ]);
    await server.setClock('2031-05-02T00:00:01Z');
    expect(await reserve(2, 2.5)).to.eql({ verdict: 'wait' });
    await settle(1, 3);
    expect((await reserve(2, 2.5)).verdict).to.equal('day_spent');
    await queue.finish({ lease });

    const lost = await meteredAt('2031-05-03T12:00:00Z');
    await lost.reserve(1, 3);
    await lost.queue.end(lost, { type: 'stopped' });
    await server.setClock('2031-05-04T00:00:01Z');
    const next = { lease: (await lost.queue.claim()).lease };
    await lost.bot.connection.call('meter.open', { runtimeId: lost.queue.id, ...next });
    expect((await lost.reserve(1, 5, next)).verdict).to.equal('granted');
  });

  const stopped = { type: 'stopped', waitsFor: 'budget' };
  const raise = ({ bot }, maxCostUsdPerDay) =>
    bot.connection.call('runtimes.set', { runtime: 'assistant', changes: { maxCostUsdPerDay } });
  async function shortOfRoom(time) {
    const large = await meteredAt(time, { reserveCostUsd: 0.25 });
    await large.reserve(1, 3);
    await large.settle(1, 3);
    expect((await large.reserve(2, 4)).verdict).to.equal('day_spent');
    return large;
  }

  it('that finds no room holds up its own job alone, until the ceiling has room for it', async () => {
    const large = await shortOfRoom('2031-06-01T12:00:00Z');
    const { me, bot, queue } = large;
    await queue.end(large, stopped);
    for (const ceiling of [5, 6.9]) {
      await raise(large, ceiling);
      await ask(me, bot, 'small');
      const small = await queue.claim();
      expect(textOf(small)).to.equal('small');
      await queue.finish(small, { usage: { costUsd: 0 } });
    }
    const waits = await until(async () => {
      const { waits } = await queue.inspect();
      return waits.every(({ cause }) => cause !== 'no_dispatcher') && waits;
    });
    expect(waits.filter(({ cause }) => cause !== 'no_worker')).to.eql([
      { cause: 'model_call', until: '2031-06-02T00:00:00.000Z' },
    ]);
    await raise(large, 7);
    expect(textOf(await queue.claim())).to.equal('question 1');
  });

  it('that finds no room holds up nothing if the ceiling is raised before its attempt ends', async () => {
    const large = await shortOfRoom('2031-07-01T12:00:00Z');
    await raise(large, 7);
    await large.queue.end(large, stopped);
    expect(textOf(await large.queue.claim())).to.equal('question 1');
  });

  it('never passes a ceiling, and is lowered only if it must be', () => {
    const amount = fc.record({ tokens: fc.nat(900_000), costMicros: fc.nat(4e6) });
    const charged = fc.tuple(amount, amount).map(([settled, inFlight]) => ({
      inFlight,
      total: {
        tokens: settled.tokens + inFlight.tokens,
        costMicros: settled.costMicros + inFlight.costMicros,
      },
    }));
    const worstCases = fc.record({
      inputTokens: fc.nat(200_000),
      inputCostUsd: fc.nat(1e9).map((nanos) => nanos / 1e9),
      outputTokens: fc.integer({ min: 1, max: 128_000 }),
      leastOutputTokens: fc.constant(2048),
      usdPerOutputToken: fc.nat(75_000).map((nanos) => nanos / 1e9),
    });
    const policy = { maxCostUsdPerDay: 5, maxTokensPerDay: 1e6, maxCostUsdPerJob: 4 };
    const verdicts = new Set();
    const property = fc.property(worstCases, charged, charged, (worst, day, job) => {
      const fits = (output) => {
        const { tokens, costMicros } = amountOf(worst, output);
        const left = Math.min(5e6 - day.total.costMicros, 4e6 - job.total.costMicros);
        return costMicros <= left && tokens + day.total.tokens <= 1e6;
      };
      const { verdict, outputTokens } = fit(worst, policy, { day, job });
      verdicts.add(verdict);
      if (verdict === 'granted') expect(fits(outputTokens)).to.equal(true);
      expect(outputTokens === worst.outputTokens).to.equal(fits(worst.outputTokens));
    });
    fc.assert(property, { ...seeded, unbiased: true });
    expect([...verdicts]).to.have.members(['granted', 'wait', 'day_spent', 'job_failed']);
  });
});

describe("the bound on a call's input", () => {
  const promptOf = (texts) =>
    readPrompt('m', { messages: texts.map((content) => ({ role: 'user', content })) });

  it('is never below the count, whatever the earlier calls were', () => {
    const texts = fc.array(fc.constantFrom('a'.repeat(900), 'ş'.repeat(700), '😀'.repeat(300), 'b'), {
      maxLength: 9,
    });
    // The first text is cheap, and the others cost a token for each byte.
    const count = (sent) =>
      sent.reduce((sum, text) => sum + (text[0] === 'a' ? 9 : Buffer.byteLength(text)), 0);
    const property = fc.property(fc.array(texts, { maxLength: 6 }), (calls) => {
      const bound = createInputBound();
      for (const sent of calls) {
        expect(bound.of(promptOf(sent)).tokens).to.be.at.least(count(sent));
        bound.learn(promptOf(sent), count(sent));
      }
    });
    fc.assert(property, seeded);
  });

  it('takes an image by its kind, and knows what it cannot see', () => {
    const boundOf = (body) => createInputBound().of(readPrompt('m', body));
    const holding = (block) => ({ messages: [{ content: [block] }] });
    const image = { type: 'image', source: { media_type: 'image/png', data: 'A'.repeat(1e6) } };
    expect(boundOf(holding(image)).tokens).to.be.within(8000, 9000);
    const marked = { cache_control: { type: 'ephemeral', text: 'A'.repeat(1e6) } };
    for (const input of [image, marked])
      expect(boundOf(holding({ type: 'tool_use', input })).tokens, 'text in disguise').to.be.above(1e6);
    for (const body of [
      holding({ type: 'document', source: { type: 'file', file_id: 'f' } }),
      holding({ file_data: { file_uri: 'f' } }),
      { previous_response_id: 'r' },
      { cachedContent: 'c' },
    ])
      expect(boundOf(body).isGuess, JSON.stringify(body)).to.equal(true);
  });
});

describe('the reader of usage', () => {
  it('finds what a parser would, however the stream is cut', () => {
    const key = fc.constantFrom('usage', 'message', 'text', 'message.usage', '"usage":', '{');
    const leaf = fc.constantFrom(null, 12.5, '"x\\'.repeat(40), 'ş\\', '"},', [], ['[', [{ text: ',' }, 1]]);
    const value = fc.letrec((tie) => ({
      any: fc.oneof({ maxDepth: 3 }, leaf, fc.dictionary(key, tie('any'), { maxKeys: 3 })),
    })).any;
    const events = fc.array(fc.dictionary(key, value, { maxKeys: 3 }), { maxLength: 4 });
    const property = fc.property(events, fc.integer({ min: 1, max: 40 }), (sent, size) => {
      const stream = Buffer.from(
        sent.map((event) => `event: x\ndata: ${JSON.stringify(event)}\n\n`).join(''),
      );
      const found = { usage: [], 'message.usage': [] };
      const read = pickValues(Object.keys(found), (path, picked) => found[path].push(picked));
      for (let at = 0; at < stream.length; at += size) read(stream.subarray(at, at + size));
      const given = (values) => JSON.parse(JSON.stringify(values.filter((one) => one !== undefined)));
      expect(found.usage).to.eql(given(sent.map((event) => event.usage)));
      expect(found['message.usage']).to.eql(given(sent.map((event) => event.message?.usage)));
    });
    fc.assert(property, seeded);
  });
});

describe('whether the meter can work', () => {
  it('depends on a key that the agent can use', () => {
    const env = { ANTHROPIC_API_KEY: 'made-up\n' };
    for (const agent of ['claude', 'opencode', undefined])
      expect(meterObstacle(agent, env)).to.equal(undefined);
    expect(meterObstacle('codex', env)).to.include('OPENAI_API_KEY');
    expect(meterObstacle('claude', { CLAUDE_CODE_OAUTH_TOKEN: 'made-up' })).to.include('subscription');
    expect(meterObstacle('claude', { ...env, CLAUDE_CODE_USE_BEDROCK: '1' })).to.include('BEDROCK');
    expect(meterObstacle('claude', { ...env, ANTHROPIC_BASE_URL: 'nowhere' })).to.include(
      'ANTHROPIC_BASE_URL',
    );
  });
});
