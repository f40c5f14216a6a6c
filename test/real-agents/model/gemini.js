// The Gemini API, as Gemini CLI calls it.
import { written } from './parts.js';

const refusal = (code, status, message, type, detail) => () => ({
  status: code,
  json: {
    error: {
      code,
      status,
      message,
      details: type && [{ '@type': `type.googleapis.com/${type}`, ...detail }],
    },
  },
});

/** Before a turn the program asks a small model which model should take it. */
const routing = JSON.stringify({ complexity_reasoning: 'Simple', complexity_score: 10 });

function toolUse(step) {
  if (step.read) return ['read_file', { file_path: step.read }];
  if (step.write) return ['write_file', { file_path: step.write, content: step.content ?? written }];
  if (step.run) return ['run_shell_command', { command: step.run }];
  return step.tool;
}

export const gemini = {
  route: /:(streamG|g)enerateContent/,

  read({ contents }, url) {
    const parts = contents.filter(({ role }) => role === 'user').flatMap((content) => content.parts);
    return {
      model: /models\/([^:]+)/.exec(url)[1],
      said: parts.flatMap(({ text }) => text ?? []),
      results: parts.flatMap(({ functionResponse: result }) =>
        result ? JSON.stringify(result.response) : [],
      ),
      aside: url.includes('stream') ? undefined : routing,
    };
  },

  reply(step, { aside }, tokens) {
    const [name, args] = toolUse(step) ?? [];
    const text = step.say ?? JSON.stringify(step.structured);
    const parts = [text && { text }, name && { functionCall: { name, args } }].filter(Boolean);
    const input = tokens.fresh + tokens.cached;
    const json = {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: input,
        cachedContentTokenCount: tokens.cached,
        candidatesTokenCount: tokens.output,
        totalTokenCount: input + tokens.output,
      },
    };
    return aside ? { json } : { events: [json] };
  },

  refusals: {
    key: refusal(
      400,
      'INVALID_ARGUMENT',
      'API key not valid. Please pass a valid API key.',
      'google.rpc.ErrorInfo',
      {
        reason: 'API_KEY_INVALID',
        domain: 'googleapis.com',
      },
    ),
    account: refusal(
      403,
      'PERMISSION_DENIED',
      'This API method requires billing to be enabled.',
      'google.rpc.ErrorInfo',
      {
        reason: 'BILLING_DISABLED',
        domain: 'googleapis.com',
      },
    ),
    quota: refusal(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota.', 'google.rpc.QuotaFailure', {
      violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel-FreeTier' }],
    }),
    overload: refusal(503, 'UNAVAILABLE', 'The model is overloaded. Please try again later.'),
    strange: refusal(400, 'INVALID_ARGUMENT', 'The moon is in the wrong phase.'),
  },
};
