// Claude Code's two-way stream, on which it asks for permission.
import { z } from 'zod';
import type { Image } from '../../prompt/files.js';
import { type Link, refusalWords } from '../../stream/driver.js';
import { actionOfTool } from './actions.js';
import { parseMessage, toolInput } from './messages.js';
import { passOnQuestions } from './questions.js';
import { createClaudeReader } from './reader.js';

export const streamArguments = [
  '--print',
  '--input-format=stream-json',
  '--output-format=stream-json',
  '--verbose',
  '--include-partial-messages',
  '--permission-prompt-tool=stdio',
];

/** Has it say when it is idle, which a result alone does not mean. */
export const streamVariables = { CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1' };

const permissionRequest = z.object({
  subtype: z.literal('can_use_tool'),
  tool_name: z.string(),
  input: toolInput,
  blocked_path: z.string().optional().catch(undefined),
});

export function driveClaudeStream(link: Link, prompt: string, images: Image[] = []): void {
  const reader = createClaudeReader(link);
  let isBusy = false;

  function answer(request_id: string, request: unknown): void {
    const respond = (response: object) =>
      link.send({ type: 'control_response', response: { request_id, ...response } });
    const asked = permissionRequest.safeParse(request).data;
    if (!asked) return respond({ subtype: 'error', error: 'This host does not offer that.' });
    const decide = (response: object) => respond({ subtype: 'success', response });
    if (asked.tool_name === 'AskUserQuestion') return passOnQuestions(link, asked.input, decide);
    link.emit({
      type: 'permission',
      action: actionOfTool(asked.tool_name, asked.input, asked.blocked_path),
      answer: (allowed, message = refusalWords) =>
        decide(allowed ? { behavior: 'allow', updatedInput: asked.input } : { behavior: 'deny', message }),
    });
  }

  link.onMessage((value) => {
    const message = parseMessage(value);
    if (!message) return;
    if (message.type === 'control_request') return answer(message.request_id, message.request);
    if (message.type === 'system' && message.subtype === 'session_state_changed')
      isBusy = message.state !== 'idle';
    reader.hear(message);
    // Not before, since work that follows a result may still need permission.
    if (reader.isDone() && !isBusy) link.endInput();
  });
  link.onInterrupt(() =>
    link.send({ type: 'control_request', request_id: 'interrupt', request: { subtype: 'interrupt' } }),
  );
  const shown = images.map(({ type, base64 }) => ({
    type: 'image',
    source: { type: 'base64', media_type: type, data: base64 },
  }));
  const content = shown.length > 0 ? [...shown, { type: 'text', text: prompt }] : prompt;
  // With `client_composed`, neither a leading / nor an @path in the text is acted on.
  link.send({ type: 'user', client_composed: true, message: { role: 'user', content } });
}
