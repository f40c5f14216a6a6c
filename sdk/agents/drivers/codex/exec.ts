// `codex exec --json -` prints an event on each line. The shapes follow `ThreadEvent` of the Codex SDK.
import { z } from 'zod';
import { count } from '../../../../shared/contract/schemas/primitives.js';
import { type Link, lingerMs } from '../../stream/driver.js';
import type { Action, Ending } from '../../stream/events.js';
import { lineOfShell } from './shell-line.js';

// The cached and the reasoning tokens are already inside the other two.
const tokenUsage = z.object({
  input_tokens: count,
  output_tokens: count,
  cached_input_tokens: count.catch(0),
  cache_write_input_tokens: count.catch(0),
});

const item = z.discriminatedUnion('type', [
  z.object({ type: z.literal('agent_message'), text: z.string() }),
  z.object({
    type: z.literal('file_change'),
    id: z.string(),
    status: z.string(),
    changes: z.array(z.object({ path: z.string() })),
  }),
  z.object({
    type: z.literal('command_execution'),
    id: z.string(),
    command: z.string(),
    status: z.string(),
    aggregated_output: z.string().catch(''),
  }),
]);

const codexEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('item.completed'), item }),
  z.object({ type: z.literal('turn.completed'), usage: tokenUsage.optional().catch(undefined) }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

const sandboxWords = /read-only file system|operation not permitted/i;

/** The stream names no model, so only one from the program's arguments can be priced. */
export async function driveCodexExec(link: Link, prompt: string, model?: string): Promise<void> {
  const { emit } = link;
  const failedEdits: string[] = [];
  let steps = 0;
  let refusedAnEdit = false;
  let answer = '';
  let lastError: string | undefined;

  function end(ending: Ending): void {
    emit({ type: 'result', ending });
    link.expectExit(lingerMs);
  }

  function hearItem(done: z.output<typeof item>): void {
    if (done.type === 'agent_message') {
      answer = done.text;
      return emit({ type: 'delta', text: answer, message: String(steps) });
    }
    steps += 1;
    const action: Action =
      done.type === 'file_change'
        ? { tool: done.type, kind: 'edit', paths: done.changes.map(({ path }) => path) }
        : { tool: done.type, kind: 'run', command: lineOfShell(done.command) };
    const output = done.type === 'file_change' ? undefined : done.aggregated_output;
    emit({ type: 'step', id: done.id, phase: 'end', action, output, failed: done.status !== 'completed' });
    if (done.type === 'file_change') {
      if (done.status !== 'completed') failedEdits.push(...done.changes.map(({ path }) => path));
    } else if (
      done.status === 'declined' ||
      (done.status === 'failed' && sandboxWords.test(done.aggregated_output))
    )
      emit({ type: 'permission', action });
  }

  link.onMessage((value) => {
    const event = codexEvent.safeParse(value).data;
    // An `error` event may be a notice that it is reconnecting, so it only ends the run if nothing follows it.
    lastError = event?.type === 'error' ? event.message : undefined;
    if (event?.type === 'error') emit({ type: 'refusal', error: { text: event.message } });
    if (event?.type === 'item.completed') hearItem(event.item);
    if (event?.type === 'turn.failed') end({ type: 'error', error: { text: event.error.message } });
    if (event?.type !== 'turn.completed') return;
    end({ type: 'answered', answer });
    if (!event.usage || event.usage.input_tokens + event.usage.output_tokens === 0) return;
    const { input_tokens: input, output_tokens: output, ...cached } = event.usage;
    const [cacheRead, cacheWrite] = [cached.cached_input_tokens, cached.cache_write_input_tokens];
    const tokens = [{ model, calls: steps + 1, input, output, cacheRead, cacheWrite }];
    emit({ type: 'usage', spend: { modelCalls: 1, tokens } });
  });
  // Only its log tells an edit that was refused from one that went wrong.
  link.onLog((line) => (refusedAnEdit ||= /patch rejected|file change approval/.test(line)));
  link.endInput(prompt);
  await link.ended;
  if (refusedAnEdit)
    emit({ type: 'permission', action: { tool: 'file_change', kind: 'edit', paths: failedEdits } });
  if (lastError !== undefined) end({ type: 'error', error: { text: lastError } });
}
