// The Responses API, as Codex calls it.
import { quotaResetsAt, textOf, written } from './parts.js';

const refusal = (status, error) => () => ({ status, json: { error } });
const failedStream = (code, message) => () => ({
  events: [
    { type: 'response.created', response: { id: 'failed' } },
    { type: 'response.failed', response: { id: 'failed', status: 'failed', error: { code, message } } },
  ],
});

function toolUse(step) {
  const lines = (step.content ?? written).trimEnd().replaceAll(/^/gm, '+');
  if (step.write)
    return ['apply_patch', `*** Begin Patch\n*** Add File: ${step.write}\n${lines}\n*** End Patch\n`];
  if (step.read ?? step.run)
    return ['exec_command', { cmd: step.run ?? `cat ${step.read}`, yield_time_ms: 30_000 }];
  return step.tool;
}

/** Some of Codex's models are given one tool, `exec`, which calls the others from JavaScript. */
function callOf([name, input], body, call_id) {
  const offered = [...(body.tools ?? []), ...body.input.flatMap((item) => item.tools ?? [])].flatMap(
    (tool) =>
      tool.type === 'namespace' ? tool.tools.map((inner) => ({ ...inner, namespace: tool.name })) : tool,
  );
  const exec = offered.find((tool) => tool.name === 'exec' && tool.type === 'custom');
  if (exec && name !== 'request_user_input_async') {
    const code = `text(JSON.stringify(await tools.${name}(${JSON.stringify(input)})))`;
    const source = `// @exec: {"yield_time_ms": 120000}\n${code}`;
    return { type: 'custom_tool_call', call_id, name: 'exec', namespace: exec.namespace, input: source };
  }
  if (typeof input === 'string') return { type: 'custom_tool_call', call_id, name, input };
  const { namespace } = offered.find((tool) => tool.name === name) ?? {};
  return { type: 'function_call', call_id, name, namespace, arguments: JSON.stringify(input) };
}

export const openai = {
  route: /\/responses$/,

  read: ({ model, input }) => ({
    model,
    said: input.filter(({ role }) => role === 'user').map(({ content }) => textOf(content)),
    results: input.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => textOf(output)),
  }),

  reply(step, { body }, tokens, number) {
    const tool = toolUse(step);
    const text = step.say ?? JSON.stringify(step.structured);
    const message = { type: 'message', id: `msg_${number}`, role: 'assistant', phase: tool && 'commentary' };
    const input = tokens.fresh + tokens.cached;
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: tokens.cached },
      output_tokens: tokens.output,
      total_tokens: input + tokens.output,
    };
    const done = (item) => ({ type: 'response.output_item.done', item });
    return {
      events: [
        { type: 'response.created', response: { id: `resp_${number}` } },
        text && { type: 'response.output_item.added', item: { ...message, content: [] } },
        text && { type: 'response.output_text.delta', item_id: message.id, delta: text },
        text && done({ ...message, content: [{ type: 'output_text', text }] }),
        tool && done(callOf(tool, body, `call_${number}`)),
        { type: 'response.completed', response: { id: `resp_${number}`, usage } },
      ].filter(Boolean),
    };
  },

  refusals: {
    key: refusal(401, {
      type: 'invalid_request_error',
      code: 'invalid_api_key',
      message: 'Incorrect API key provided.',
    }),
    account: failedStream(
      'insufficient_quota',
      'You exceeded your current quota, please check your plan and billing details.',
    ),
    quota: refusal(429, {
      type: 'usage_limit_reached',
      message: 'The usage limit has been reached',
      plan_type: 'plus',
      resets_at: quotaResetsAt,
    }),
    overload: refusal(503, {
      type: 'server_error',
      code: 'server_is_overloaded',
      message: 'The server is overloaded',
    }),
    context: failedStream('context_length_exceeded', 'Your input exceeds the context window of this model.'),
    strange: refusal(400, { type: 'invalid_request_error', message: 'The moon is in the wrong phase.' }),
  },
};
