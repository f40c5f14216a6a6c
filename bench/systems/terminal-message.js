import { runWorker } from '@terminal-message/sdk';
import { limits } from '#dist/shared/contract/limits.js';
import { pairWithRuntime, runtimeName, storeQuestions, untilScanned } from '../../test/support/backlog.js';
import { withServer } from '../measure.js';
import { answerTo } from '../workloads.js';

const usage = { modelCalls: 1, inputTokens: 20, outputTokens: 10, costUsd: 0.0001 };

/** Workers of the real SDK on a running server. Each eight handlers have a runtime of their own. */
export async function terminalMessageOn(server, { runtimes = 4, policy } = {}) {
  const pairs = [];
  while (pairs.length < runtimes) pairs.push(await pairWithRuntime(server, policy));
  const pairsFor = (handlers) => pairs.slice(0, Math.ceil(handlers / limits.concurrency));
  return {
    server,
    pairs,
    sql: (text) => server.sql(text),
    send: () => pairs[0].me.send(pairs[0].room, `Question ${crypto.randomUUID()}`, { kind: 'question' }),

    async stock(count, handlers) {
      const used = pairsFor(handlers);
      for (const pair of used) await storeQuestions(server, pair, count / used.length);
      await untilScanned(server);
    },

    serve(handlers, tally) {
      const stopping = new AbortController();
      const workers = Array.from({ length: handlers }, (_, index) =>
        runWorker(pairs[Math.floor(index / limits.concurrency)].bot, {
          name: runtimeName,
          signal: AbortSignal.any([stopping.signal]),
          handler({ message }) {
            tally.taken();
            return { reply: answerTo(message.payload.text), usage };
          },
          onEvent: ({ event }) => event === 'completed' && tally.stored(),
        }),
      );
      return () => (stopping.abort(), Promise.all(workers));
    },
  };
}

export function withTerminalMessage(work, options) {
  return withServer(async (server) => work(await terminalMessageOn(server, options)));
}
