// What an ACP agent tells and asks during one prompt, as events.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Link } from '../../stream/driver.js';
import type { Action, Ending, Spend } from '../../stream/events.js';
import type { Dialect, Seen } from './dialects.js';
import { actionOfCall, textIn } from './tool-calls.js';

const updateWithinMs = 10_000;

const finalStops = new Map([
  ['refusal', 'The agent refused to go on'],
  ['max_tokens', 'The agent reached its limit of tokens before it had answered'],
  ['max_turn_requests', 'The agent reached its limit of model calls before it had answered'],
]);

export interface OpenSession {
  id: string;
  model?: string;
  dialect: Dialect;
  /** The agent reports the session's total. Undefined if what it was before this prompt is not known. */
  costBefore?: number;
}

/** The tokens of two prompts. If those of one are unknown, so is the sum. */
function sum(earlier: Spend | undefined, later: Spend): Spend {
  if (!earlier) return later;
  if (!earlier.tokens || !later.tokens) return {};
  const modelCalls = (earlier.modelCalls ?? 0) + (later.modelCalls ?? 0);
  return { modelCalls, tokens: [...earlier.tokens, ...later.tokens] };
}

export function createAcpReader({ emit, onLog }: Link, { id, model, dialect, costBefore }: OpenSession) {
  const calls = new Map<string, Partial<ToolCallUpdate>>();
  const [underWay, updates] = [new Set<string>(), new EventEmitter()];
  const seen: Seen = { model, usageUpdates: 0, steps: 0 };
  /** What the agent has yet to hear of its refusals, since a decision can carry no words. */
  const untold: string[] = [];
  let spent: Spend | undefined;
  let costUsd: number | undefined;

  /** An update holds only what has changed. */
  function remember(update: ToolCallUpdate): Partial<ToolCallUpdate> {
    const changed = Object.entries(update).filter(([, value]) => value != null);
    if (!calls.has(update.toolCallId)) seen.steps += 1;
    const known = calls.get(update.toolCallId);
    // OpenCode's request has less of the input than its updates had.
    const rawInput = { ...(known?.rawInput as object), ...(update.rawInput as object) };
    const call = { ...known, ...Object.fromEntries(changed), rawInput };
    calls.set(update.toolCallId, call);
    return call;
  }

  function hearCall(update: ToolCallUpdate): void {
    const isNew = !calls.has(update.toolCallId);
    const call = remember(update);
    const step = { type: 'step', id: update.toolCallId, action: actionOfCall(call) } as const;
    if (isNew || (dialect.namesStepsLate && update.status === 'in_progress'))
      emit({ ...step, phase: 'start', isVague: dialect.namesStepsLate && update.status === 'pending' });
    if (update.status === 'in_progress') {
      underWay.add(step.id);
      updates.emit(`under way ${step.id}`);
    }
    if (update.status !== 'completed' && update.status !== 'failed') return;
    calls.set(step.id, {});
    emit({ ...step, phase: 'end', output: textIn(update.content), failed: update.status === 'failed' });
  }

  function hear(update: SessionUpdate): void {
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') hearCall(update);
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
      emit({ type: 'text', text: update.content.text, message: update.messageId ?? undefined });
    if (update.sessionUpdate === 'agent_thought_chunk' && update.content.type === 'text') {
      const error = dialect.refusalInThought?.(update.content.text);
      if (error) emit({ type: 'refusal', error });
    }
    if (update.sessionUpdate !== 'usage_update') return;
    seen.usageUpdates += 1;
    if (update.cost?.currency !== 'USD') return;
    emit({ type: 'session', id, costUsd: update.cost.amount });
    // An agent that knows no price for its model says zero.
    costUsd =
      update.cost.amount > (costBefore ?? Infinity) ? update.cost.amount - (costBefore ?? 0) : undefined;
    emit({ type: 'usage', spend: { costUsd } });
  }

  /** If its folder is never told, a command is nothing that a rule could allow. */
  async function actionOf(toolCall: ToolCallUpdate): Promise<Action> {
    const { toolCallId: id, kind } = { ...remember(toolCall), ...toolCall };
    if (dialect.tellsFolderApart && kind === 'execute' && !underWay.has(id))
      await once(updates, `under way ${id}`, { signal: AbortSignal.timeout(updateWithinMs) }).catch(() => {});
    const action = actionOfCall(calls.get(id) ?? toolCall);
    const lacksFolder = dialect.tellsFolderApart && action.kind === 'run' && !underWay.has(id);
    return lacksFolder ? { tool: action.tool, kind: 'other', title: action.command } : action;
  }

  /** Only ever for this once: an agent may write an "always" into the operator's own settings. */
  async function decide({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const action = await actionOf(toolCall);
    const [allowed, words] = await new Promise<[boolean, string?]>((resolve) =>
      emit({ type: 'permission', action, answer: (...decision) => resolve(decision) }),
    );
    if (words)
      untold.push(
        `About your step ${JSON.stringify(calls.get(toolCall.toolCallId)?.title ?? action.tool)}: ${words}`,
      );
    const offered = (wanted: string) => options.find(({ kind }) => kind === wanted)?.optionId;
    const optionId = (allowed ? offered('allow_once') : undefined) ?? offered('reject_once');
    return { outcome: optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId } };
  }

  /** Returns the prompt that is to follow, if the agent has yet to hear something. */
  function hearResponse(response: unknown): string | undefined {
    const stopReason = z.object({ stopReason: z.string() }).safeParse(response).data?.stopReason ?? '';
    const reason = finalStops.get(stopReason);
    spent = sum(spent, dialect.tokensOf(response, seen));
    if (untold.length > 0 && !reason) {
      Object.assign(seen, { usageUpdates: 0, steps: 0 });
      // As a step, it makes narration of what the agent has said so far.
      emit({ type: 'step', id: randomUUID(), phase: 'end', title: 'Hear why a step was denied' });
      emit({ type: 'usage', spend: { ...spent, costUsd } });
      return `${untold.splice(0).join('\n\n')}\n\nGo on with the request in that light.`;
    }
    const otherwise: Ending = reason ? { type: 'limit', reason } : { type: 'cancelled' };
    emit({ type: 'result', ending: stopReason === 'end_turn' ? { type: 'answered' } : otherwise });
    emit({ type: 'usage', spend: { ...spent, costUsd } });
    return undefined;
  }

  if (dialect.refusalInLog)
    onLog((line) => {
      const error = dialect.refusalInLog?.(line);
      if (error) emit({ type: 'refusal', error });
    });
  return { hear, decide, hearResponse };
}
