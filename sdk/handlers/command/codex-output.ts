// `codex exec --json -` prints an event on each line. The shapes follow `ThreadEvent` of the Codex SDK.
import { z } from 'zod';
import { usage } from '../../../shared/contract/schemas/results.js';
import { createJsonLines } from '../agents/json-lines.js';
import type { OutputReader, Verdict } from './output-reader.js';

const codexEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('item.completed'),
    item: z.object({ type: z.literal('agent_message'), text: z.string() }),
  }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional().catch(undefined),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

export function readCodexOutput(): OutputReader {
  let verdict: Verdict | undefined;
  let answer = '';
  let lastError: string | undefined;

  const lines = createJsonLines((value) => {
    const event = codexEvent.safeParse(value).data;
    if (event?.type === 'item.completed') answer = event.item.text;
    // An `error` event may be a notice that it is reconnecting, so it only counts if nothing follows it.
    lastError = event?.type === 'error' ? event.message : undefined;
    if (event?.type === 'turn.failed') verdict = { error: { text: event.error.message } };
    if (event?.type === 'turn.completed') {
      // The cached and the reasoning tokens are already inside these two.
      const { input_tokens: inputTokens = 0, output_tokens: outputTokens = 0 } = event.usage ?? {};
      const reported = inputTokens + outputTokens > 0 && { modelCalls: 1, inputTokens, outputTokens };
      verdict = { answer, usage: usage.safeParse(reported).data };
    }
  });

  return {
    write: lines.write,
    end() {
      lines.end();
      if (lastError !== undefined) verdict ??= { error: { text: lastError } };
    },
    verdict: () => verdict,
    expected: 'a completed turn in JSON; run codex with exec --json -',
  };
}
