import { builtins } from '@terminal-message/sdk';
import { percentile, timed, unlimited, withServer } from '../measure.js';

export function measure() {
  return withServer(async (server) => {
    const { me, bot } = await server.pair();
    const options = { handler: builtins.echo, policy: { ...unlimited, concurrency: 8 } };
    await server.worker(bot, options);
    const latencies = [];
    for (let i = 0; i < 500; i++) latencies.push(await timed(() => me.ask(bot.number, 'ping')));
    await server.stopWorkers();

    const backlog = 5000;
    let last;
    for (let i = 0; i < backlog; i++) last = await me.send(bot.number, 'ping', { kind: 'question' });
    const drainMs = await timed(async () => {
      await Promise.all(Array.from({ length: 8 }, () => server.worker(bot, options)));
      await me.wait(last.messageId);
    });
    return [
      { name: 'Question to answer, p50', value: percentile(latencies, 0.5), unit: 'ms' },
      { name: 'Draining a backlog, 8 handlers', value: (backlog / drainMs) * 1000, unit: 'jobs/s' },
    ];
  });
}
