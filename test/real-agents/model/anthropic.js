// The Messages API, as Claude Code and OpenCode call it.
import { quotaResetsAt, textOf, written } from './parts.js';

const refusal = (status, type, message, headers) => () => ({
  status,
  headers,
  json: { type: 'error', error: { type, message } },
});

function toolUse(step, { tools }) {
  const forOpenCode = tools.some(({ name }) => name === 'bash');
  const named = (name) => (forOpenCode ? name.toLowerCase() : name);
  const path = forOpenCode ? 'filePath' : 'file_path';
  if (step.read) return [named('Read'), { [path]: step.read }];
  if (step.write) return [named('Write'), { [path]: step.write, content: step.content ?? written }];
  if (step.run) return [named('Bash'), { command: step.run, description: 'A scripted command' }];
  if (step.structured && tools.some(({ name }) => name === 'StructuredOutput'))
    return ['StructuredOutput', step.structured];
  return step.tool;
}

export const anthropic = {
  route: /\/messages(\?|$)/,

  read({ model, messages, tools }) {
    const parts = messages
      .filter(({ role }) => role === 'user')
      .flatMap(({ content }) => (typeof content === 'string' ? { type: 'text', text: content } : content));
    return {
      model,
      said: parts.filter(({ type }) => type === 'text').map(({ text }) => text),
      results: parts.filter(({ type }) => type === 'tool_result').map(({ content }) => textOf(content)),
      aside: tools?.length ? undefined : 'A title',
    };
  },

  reply(step, { body }, tokens, number) {
    const [name, input] = toolUse(step, { tools: body.tools ?? [] }) ?? [];
    const text = step.say ?? (name ? undefined : JSON.stringify(step.structured));
    const blocks = [
      text && [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ],
      name && [
        { type: 'tool_use', id: `toolu_${number}`, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ],
    ].filter(Boolean);
    const usage = { input_tokens: tokens.fresh, cache_read_input_tokens: tokens.cached, output_tokens: 0 };
    const message = { id: `msg_${number}`, type: 'message', role: 'assistant', model: body.model, usage };
    return {
      events: [
        { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
        ...blocks.flatMap(([block, delta], index) => [
          { type: 'content_block_start', index, content_block: block },
          { type: 'content_block_delta', index, delta },
          { type: 'content_block_stop', index },
        ]),
        {
          type: 'message_delta',
          delta: { stop_reason: name ? 'tool_use' : 'end_turn' },
          usage: { output_tokens: tokens.output },
        },
        { type: 'message_stop' },
      ],
    };
  },

  refusals: {
    key: refusal(401, 'authentication_error', 'invalid x-api-key'),
    account: refusal(
      400,
      'invalid_request_error',
      'Your credit balance is too low to access the Anthropic API.',
    ),
    quota: refusal(429, 'rate_limit_error', "This request would exceed your account's rate limit.", {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': String(quotaResetsAt),
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      'x-should-retry': 'false',
    }),
    overload: refusal(529, 'overloaded_error', 'Overloaded'),
    context: refusal(400, 'invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum'),
    strange: refusal(400, 'invalid_request_error', 'The moon is in the wrong phase.'),
  },
};
