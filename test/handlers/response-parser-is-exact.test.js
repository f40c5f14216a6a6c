import { isUtf8 } from 'node:buffer';
import { HandlerError } from '@terminal-message/sdk';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { createJsonLines } from '#dist/sdk/agents/stream/json-lines.js';
import { parseResponse } from '#dist/sdk/handlers/process/response.js';
import { jobKey } from '../support/handlers.js';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20260101, numRuns: 300 });
const plain = { noNullPrototype: true };
const text = fc.string({ unit: 'binary', minLength: 1 }).filter((value) => !value.includes('\0'));
const usage = fc.record({ modelCalls: fc.nat(99), inputTokens: fc.nat(), outputTokens: fc.nat() }, plain);
const ask = fc.array(fc.record({ to: fc.constant('expert'), text }, plain), { minLength: 1, maxLength: 8 });
const result = fc.oneof(
  fc.record({ reply: text, usage }, { ...plain, requiredKeys: [] }),
  fc.record({ skip: fc.constant(true), usage }, plain),
  fc.record({ fail: text }, plain),
  fc.record({ retryAfterMs: fc.nat() }, plain),
  fc.record({ ask, state: fc.array(text) }, plain),
);
const lineOf = (result, more) => JSON.stringify({ schemaVersion: 1, jobKey, result, ...more });

/** Any error but a named cause fails the test. */
function parse(stdout) {
  try {
    return { result: parseResponse(Buffer.from(stdout), jobKey) };
  } catch (error) {
    if (error instanceof HandlerError) return { cause: error.code };
    throw error;
  }
}

describe("the parser of a process's response", function () {
  this.timeout(30_000);

  it('returns every valid result as it was written', () => {
    check(result, fc.constantFrom('', '\n', '\r\n'), (result, end) => {
      expect(parse(lineOf(result) + end)).to.eql({ result });
    });
  });

  it('refuses anything before the response, and anything after it but a line end', () => {
    const extra = fc.oneof(text, fc.string({ unit: fc.constantFrom(' ', '\t', '\r', '\n'), minLength: 1 }));
    check(result, extra, (result, extra) => {
      expect(parse(extra + lineOf(result))).to.have.property('cause');
      if (!/^\r?\n$/.test(extra)) expect(parse(lineOf(result) + extra)).to.have.property('cause');
    });
  });

  it('refuses every response that is cut short', () => {
    check(result, fc.nat(), (result, at) => {
      const bytes = Buffer.from(lineOf(result));
      expect(parse(bytes.subarray(0, at % bytes.length))).to.have.property('cause');
    });
  });

  it('refuses every other key and every other jobKey', () => {
    const otherKey = fc.oneof(
      text.map((key) => `_${key}`),
      fc.constantFrom('__proto__', 'constructor', 'toString'),
    );
    check(result, otherKey, (result, key) => {
      expect(parse(lineOf(result, { [key]: 1 }))).to.eql({ cause: 'process_unknown_key' });
      expect(parse(lineOf({ ...result, [key]: 1 }))).to.eql({ cause: 'process_unknown_key' });
      expect(parse(lineOf(result, { jobKey: key }))).to.eql({ cause: 'process_wrong_job_key' });
    });
  });

  it('gives a damaged response a cause, or else exactly what its bytes say', () => {
    check(result, fc.nat(), fc.nat(255), (result, at, byte) => {
      const bytes = Buffer.from(lineOf(result));
      bytes[at % bytes.length] = byte;
      const parsed = parse(bytes);
      expect(parsed.cause === 'process_invalid_encoding').to.equal(!isUtf8(bytes));
      if (parsed.result && !result.ask) expect(parsed.result).to.eql(JSON.parse(bytes).result);
    });
  });
});

describe("the reader of a coding agent's JSON lines", () => {
  it('finds the same values wherever the reads are split, and passes over other lines', () => {
    check(fc.array(result), fc.array(fc.nat()), (values, places) => {
      const bytes = Buffer.from(values.map((value) => JSON.stringify(value)).join('\r\n[warn] a banner\n'));
      const cuts = [0, ...places.map((place) => place % (bytes.length + 1))].sort((a, b) => a - b);
      const heard = [];
      const lines = createJsonLines((value) => heard.push(value));
      cuts.forEach((from, index) => lines.write(bytes.subarray(from, cuts[index + 1])));
      lines.end();
      expect(heard).to.eql(values);
    });
  });
});
