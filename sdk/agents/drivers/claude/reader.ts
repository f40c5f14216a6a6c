// Claude Code's messages as events, whichever way it was started.
import { type Link, lingerMs } from '../../stream/driver.js';
import type { Ending, ProviderError, RefusalKind } from '../../stream/events.js';
import { actionOfTool } from './actions.js';
import { type AssistantMessage, type ClaudeMessage, type ResultMessage, toolInput } from './messages.js';
import { createClaudeSpend } from './spend.js';

/** How long an answer waits for a command that was left in the background, whose end would wake the agent. */
const backgroundCommandMs = 60_000;

/** A limit that the program tries again by itself is one of calls or tokens a minute. */
const rateWindowMs = 60_000;

const kindOfError = new Map<string, RefusalKind>([
  ['authentication_failed', 'login'],
  ['cloud_credential_error', 'login'],
  ['oauth_org_not_allowed', 'account'],
  ['account_on_hold', 'account'],
  ['verification_required', 'account'],
  ['billing_error', 'account'],
  ['rate_limit', 'quota'],
  ['overloaded', 'overload'],
]);

const ownLimits = new Map([
  ['error_max_budget_usd', '--max-budget-usd'],
  ['error_max_turns', '--max-turns'],
]);

export function createClaudeReader({ emit, expectExit }: Link) {
  const spend = createClaudeSpend();
  let signals: Pick<ProviderError, 'kind' | 'resetsAt'> = {};
  let background: string[] = [];
  let hasResult = false;
  let usesLogin = false;
  let lastText: string | undefined;
  let answerCall: string | undefined;

  function hearAssistant({ message, error, parent_tool_use_id: parent }: AssistantMessage): void {
    if (error !== undefined || message.model === '<synthetic>') {
      signals.kind = kindOfError.get(error ?? '');
      return;
    }
    signals = {};
    if (!parent) hasResult = false;
    for (const block of message.content) {
      // Structured output is given through a tool, but it is an answer and no step.
      const isAnswer = block?.type === 'tool_use' && block.name === 'StructuredOutput';
      if (block?.type === 'tool_use' && !isAnswer)
        emit({
          type: 'step',
          id: block.id,
          phase: 'start',
          action: actionOfTool(block.name, toolInput.safeParse(block.input).data ?? {}),
        });
      if (parent || !block) continue;
      answerCall = isAnswer ? block.id : undefined;
      const text = isAnswer ? JSON.stringify(block.input) : block.type === 'text' ? block.text : undefined;
      if (text === undefined) continue;
      lastText = text;
      emit({ type: 'text', text, message: message.id });
    }
    // A thought comes before the text of the same call, which may be the answer.
    if (message.content.length === 0 || message.content.some(Boolean))
      emit({ type: 'usage', spend: spend.countCall(message) });
  }

  function endingOf(message: ResultMessage): Ending {
    const { subtype, result, structured_output: structured } = message;
    const limit = ownLimits.get(subtype);
    // An API error comes with the subtype `success`, and its words where the answer would be.
    const succeeded = subtype === 'success' && !message.is_error;
    if (structured != null && (succeeded || limit))
      return { type: 'answered', answer: JSON.stringify(structured) };
    if (succeeded && result !== undefined) return { type: 'answered', answer: result || lastText };
    const hasFinished = limit
      ? message.stop_reason === 'end_turn' || answerCall
      : subtype.includes('structured_output');
    if (hasFinished && lastText !== undefined) return { type: 'answered', answer: lastText };
    if (limit) return { type: 'limit', reason: `The program reached its ${limit}` };
    const text = [result ?? subtype, ...message.errors].join('\n');
    return { type: 'error', error: { text, httpStatus: message.api_error_status, ...signals } };
  }

  function hearSystem(message: Extract<ClaudeMessage, { type: 'system' }>): void {
    if (message.subtype === 'init') {
      [usesLogin, hasResult] = [message.apiKeySource === 'none', false];
      emit({ type: 'session', id: message.session_id });
    }
    if (message.subtype === 'background_tasks_changed')
      background = message.tasks.filter(({ ambient }) => !ambient).map(({ task_type }) => task_type);
    if (message.subtype !== 'api_retry') return;
    const { error: text, error_status: httpStatus, attempt } = message;
    // A login's token may only be due for renewal, which the next try brings.
    if (httpStatus === 401 && usesLogin && attempt === 1) return;
    const resetsAt = signals.resetsAt ?? Date.now() + Math.max(message.retry_delay_ms, rateWindowMs);
    emit({ type: 'refusal', error: { text, httpStatus, resetsAt, kind: kindOfError.get(text) } });
  }

  function hear(message: ClaudeMessage): void {
    if (message.type === 'system') hearSystem(message);
    if (message.type === 'assistant') hearAssistant(message);
    if (message.type === 'user')
      for (const block of message.message.content)
        if (block?.type === 'tool_result' && block.tool_use_id !== answerCall)
          emit({
            type: 'step',
            id: block.tool_use_id,
            phase: 'end',
            output: block.content,
            failed: block.is_error,
          });
    if (message.type === 'stream_event') {
      const { event, api_message_id: id, parent_tool_use_id: parent } = message;
      if ('usage' in event) emit({ type: 'usage', spend: spend.countOutput(id, event.usage.output_tokens) });
      else if (!parent) emit({ type: 'delta', text: event.delta.text, message: id });
    }
    if (message.type === 'rate_limit_event') {
      const { status, resetsAt } = message.rate_limit_info;
      signals.resetsAt = status === 'rejected' && resetsAt ? resetsAt * 1000 : undefined;
    }
    if (message.type === 'result') {
      hasResult = true;
      emit({ type: 'result', ending: endingOf(message) });
      emit({ type: 'usage', spend: spend.countResult(message) });
    }
    const subagentWorks = background.some((type) => type !== 'local_bash');
    expectExit(
      !hasResult || subagentWorks ? Infinity : background.length > 0 ? backgroundCommandMs : lingerMs,
    );
  }

  return { hear, isDone: () => hasResult && background.length === 0 };
}
