// The drill's agents. A question's text is `KIND NUMBER`, and its kind says what the handler does.
import { readFileSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { callModel } from '../support/provider.js';

export const reserved = { tokens: 100, micros: 10_000 };
export const reported = { tokens: 60, micros: 6000 };

const usage = { modelCalls: 1, inputTokens: 40, outputTokens: 20, costUsd: reported.micros / 1e6 };

/** Each limited agent is asked several times more than it may answer. */
export function policiesFor(questions) {
  const open = { maxCallsPerHour: 10_000_000, maxAttempts: 5, concurrency: 2 };
  const calls = Math.ceil(questions / 100);
  return {
    plain: { ...open, concurrency: 8 },
    doomed: { ...open, maxAttempts: 1 },
    left: open,
    right: open,
    hourly: { ...open, maxCallsPerHour: calls },
    tokens: { ...open, maxTokensPerDay: calls * reserved.tokens, reserveTokens: reserved.tokens },
    dollars: {
      ...open,
      maxCostUsdPerDay: (calls * reserved.micros) / 1e6,
      reserveCostUsd: reserved.micros / 1e6,
    },
    metered: { ...open, maxCostUsdPerDay: (calls * reserved.micros) / 1e6, reserveCostUsd: 0.001 },
  };
}

export const limitedAgents = ['hourly', 'tokens', 'dollars', 'metered'];

/** Out of every hundred questions: how many go to whom, of which kind. */
export const mix = [
  [43, 'plain', 'answer'],
  [2, 'plain', 'file'],
  [2, 'plain', 'permit'],
  [1, 'plain', 'hook'],
  [1, 'doomed', 'stumble'],
  [5, 'plain', 'slow'],
  [3, 'plain', 'stumble'],
  [2, 'plain', 'refuse'],
  [2, 'plain', 'skip'],
  [3, 'plain', 'urgent'],
  [6, 'left', 'delegate'],
  [6, 'right', 'delegate'],
  ...limitedAgents.flatMap((agent) => [
    [4, agent, 'answer'],
    [2, agent, 'unreported'],
  ]),
];

/** More than one chunk. */
export const fileFor = (number) => `${number}`.padEnd(35_000, 'ş');

export function handlerOf(agent) {
  return async ({ message, attempt, step, answers, meter, signal, files, askPerson }) => {
    const { text } = message.payload;
    const [kind, number] = text.split(' ');
    const reply = `re: ${text}`;
    const call = async () => (await callModel(meter, { max_tokens: 100 }, { signal })).text();
    if (meter) await Promise.all([call(), call()]);
    if (kind === 'refuse') return { fail: 'refused' };
    if (kind === 'skip') return { skip: true };
    if (kind === 'unreported') return { reply };
    if (kind === 'stumble' && attempt === 1) throw new Error('stumbled');
    if (kind === 'file' && readFileSync(files[0].path, 'utf8') !== fileFor(number))
      return { reply: 'a spoiled file' };
    if (kind === 'permit') {
      const { choice } = await askPerson({ action: { kind: 'run', command: `make ${number}` } });
      if (choice !== 'allow') throw new Error('not allowed');
    }
    if (kind === 'slow') await sleep(100);
    if (kind === 'delegate' && step === 1) {
      const asked = [agent === 'left' ? 'right' : 'left', 'plain'];
      return { ask: asked.map((to) => ({ to, text: `answer ${number}` })) };
    }
    if (kind === 'delegate' && answers.some(({ state }) => state === 'waiting' || state === 'running'))
      return { reply: 'resumed too early' };
    if (kind === 'freeze' && attempt === 1) {
      // The worst moment: when it thaws, its finish is sent before any timer can tell it that the lease is gone.
      writeSync(1, `${JSON.stringify({ event: 'frozen' })}\n`);
      process.kill(process.pid, 'SIGSTOP');
    }
    return { reply, usage };
  };
}
