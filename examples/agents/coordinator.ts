// Passes each question to an expert, waits for the answer, and hands it back up.
//   TM_PROFILE=coordinator node examples/agents/coordinator.ts EXPERT
// It holds its slot while it waits; delegating-coordinator.mjs shows the way that does not.
import { type Handler, TerminalMessage, runWorker } from '@terminal-message/sdk';

const expert = process.argv[2];
if (!expert) throw new Error("Give the expert's number or name, which must be a contact of this agent.");

const client = await TerminalMessage.fromProfile();

const handler: Handler = async (job) => {
  const { state, reply } = await client.ask(expert, job.message.payload.text, {
    // With the same key, a second attempt waits for the first one's question and sends no other.
    key: job.jobKey,
    // The question joins the job's chain, so it is cancelled with it and cannot go round for ever.
    job,
    signal: job.signal,
  });
  return state === 'answered' ? { reply } : { fail: `The expert's question is ${state}` };
};

const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());

try {
  await runWorker(client, {
    name: 'coordinator',
    handler,
    handlerTimeoutMs: 120_000,
    signal: stop.signal,
    onEvent: (event) => console.log(JSON.stringify(event)),
  });
} finally {
  client.disconnect();
}
