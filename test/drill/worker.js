// Usage: node worker.js SERVER TOKENS_BY_AGENT
// One process that works for every agent. Together these processes have more workers than any runtime has slots.
import { TerminalMessage, guardHandler, runWorker } from '@terminal-message/sdk';
import { keepHeapSmall } from '#dist/cli/framework/small-heap.js';
import { handlerOf } from './agents.js';

// As `tm worker run` does.
keepHeapSmall();
const [server, tokens] = process.argv.slice(-2);

const ready = Object.entries(JSON.parse(tokens)).flatMap(([agent, token]) => {
  const client = new TerminalMessage({ server, token });
  const start = async (resolve) => {
    const handler = await guardHandler(handlerOf(agent), { meter: agent === 'metered' });
    const onEvent = ({ event }) => event === 'ready' && resolve();
    void runWorker(client, { name: 'drill', handler, onEvent });
  };
  return Array.from({ length: 3 }, () => new Promise(start));
});
await Promise.all(ready);
console.log(JSON.stringify({ event: 'ready' }));
