import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolKind,
} from '@agentclientprotocol/sdk';

/** What an agent has said in one session, and the answers to its requests for permission. */
export function createTranscript(allowed: readonly ToolKind[]) {
  const kindOfCall = new Map<string, ToolKind>();
  let answer = '';
  let messageId: string | null | undefined;
  let costUsd: number | undefined;

  function hear(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        if (update.content.type !== 'text') return;
        if (messageId && update.messageId && update.messageId !== messageId) answer += '\n\n';
        messageId = update.messageId;
        answer += update.content.text;
        return;
      case 'tool_call':
      case 'tool_call_update':
        if (update.kind) kindOfCall.set(update.toolCallId, update.kind);
        return;
      case 'usage_update':
        if (update.cost?.currency === 'USD') costUsd = update.cost.amount;
        return;
      default:
    }
  }

  /** Only ever for this once: an agent may write an "always" into the operator's own settings. */
  function decide({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const kind = toolCall.kind ?? kindOfCall.get(toolCall.toolCallId) ?? 'other';
    const offered = (wanted: string) => options.find((option) => option.kind === wanted);
    const option = (allowed.includes(kind) ? offered('allow_once') : undefined) ?? offered('reject_once');
    return {
      outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' },
    };
  }

  return { hear, decide, answer: () => answer, costUsd: () => costUsd };
}
