// What Claude Code prints. The shapes follow `SDKMessage` of the Claude Agent SDK.
import { z } from 'zod';
import { count } from '../../../../shared/contract/schemas/primitives.js';

const modelUsage = z.record(
  z.string(),
  z.object({
    inputTokens: count,
    outputTokens: count,
    cacheReadInputTokens: count.default(0),
    cacheCreationInputTokens: count.default(0),
    costUSD: z.number().catch(0),
    costBasis: z.string().optional().catch(undefined),
  }),
);
export type ModelUsage = z.output<typeof modelUsage>;

export const toolInput = z.record(z.string(), z.unknown());

// Usage that cannot be read is unknown, which is no reason to lose the answer.
const result = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  structured_output: z.unknown().optional(),
  stop_reason: z.string().nullish().catch(undefined),
  errors: z.array(z.string()).catch([]),
  api_error_status: z.number().nullish(),
  permission_denials: z.array(z.object({ tool_name: z.string(), tool_input: toolInput })).catch([]),
  num_turns: count.catch(1),
  result_index: count.catch(0),
  total_cost_usd: z.number().catch(0),
  modelUsage: modelUsage.catch({}),
  model_usage_since_last_result: modelUsage.optional().catch(undefined),
});
export type ResultMessage = z.output<typeof result>;

const output = z
  .union([
    z.string(),
    z
      .array(z.object({ text: z.string().catch('') }))
      .transform((parts) => parts.map(({ text }) => text).join('\n')),
  ])
  .catch('');

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown().optional() }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: output,
    is_error: z.boolean().optional().catch(undefined),
  }),
]);
const content = z.array(block.optional().catch(undefined)).catch([]);

const assistant = z.object({
  type: z.literal('assistant'),
  /** Set on what a subagent says. */
  parent_tool_use_id: z.string().nullish(),
  /** Set when the program words an API error as a message of the model's. */
  error: z.string().optional(),
  message: z.object({
    id: z.string(),
    model: z.string().optional(),
    content,
    usage: z.object({
      input_tokens: count,
      output_tokens: count,
      cache_read_input_tokens: count.catch(0),
      cache_creation_input_tokens: count.catch(0),
    }),
  }),
});
export type AssistantMessage = z.output<typeof assistant>;

const system = z.discriminatedUnion('subtype', [
  z.object({
    subtype: z.literal('init'),
    session_id: z.string(),
    apiKeySource: z.string().optional(),
    permissionMode: z.string().optional(),
  }),
  z.object({
    subtype: z.literal('api_retry'),
    attempt: z.number(),
    retry_delay_ms: z.number().catch(0),
    error_status: z.number().nullish(),
    error: z.string().catch('unknown'),
  }),
  z.object({ subtype: z.literal('session_state_changed'), state: z.string() }),
  z.object({
    subtype: z.literal('background_tasks_changed'),
    tasks: z.array(z.object({ task_type: z.string(), ambient: z.boolean().optional() })),
  }),
]);

const other = z.discriminatedUnion('type', [
  result,
  assistant,
  z.object({ type: z.literal('user'), message: z.object({ content }) }),
  z.object({
    type: z.literal('stream_event'),
    api_message_id: z.string(),
    parent_tool_use_id: z.string().nullish(),
    event: z.discriminatedUnion('type', [
      z.object({ type: z.literal('message_delta'), usage: z.object({ output_tokens: count }) }),
      z.object({ type: z.literal('content_block_delta'), delta: z.object({ text: z.string() }) }),
    ]),
  }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().optional() }),
  }),
  z.object({ type: z.literal('control_request'), request_id: z.string(), request: z.unknown() }),
]);

export type ClaudeMessage = z.output<typeof other> | (z.output<typeof system> & { type: 'system' });

/** Undefined for a message that is unknown, garbled or of no interest. */
export function parseMessage(value: unknown): ClaudeMessage | undefined {
  if ((value as { type?: unknown } | null)?.type !== 'system') return other.safeParse(value).data;
  const message = system.safeParse(value).data;
  return message && { ...message, type: 'system' };
}
