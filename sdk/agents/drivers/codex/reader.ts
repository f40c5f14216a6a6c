// What `codex app-server` tells and asks, as events. The shapes follow `codex app-server generate-ts`.
import { z } from 'zod';
import { count } from '../../../../shared/contract/schemas/primitives.js';
import { type Link, lingerMs, noAnswerWords } from '../../stream/driver.js';
import type { Action, Change, Ending, ModelTokens } from '../../stream/events.js';
import { limitsResetAt, turnError } from './errors.js';
import { type Item, actionOfItem, item } from './items.js';
import type { Peer } from './rpc.js';
import { lineOfShell } from './shell-line.js';

const tokens = z.object({
  inputTokens: count,
  outputTokens: count,
  cachedInputTokens: count.catch(0),
  cacheWriteInputTokens: count.catch(0),
});

const about = <Method extends string, Shape extends z.ZodRawShape>(method: Method, shape: Shape) =>
  z.object({ method: z.literal(method), threadId: z.string().optional(), ...shape });

const notification = z.discriminatedUnion('method', [
  about('turn/started', { turn: z.object({ id: z.string() }) }),
  about('turn/completed', {
    turn: z.object({ status: z.string(), error: turnError.optional().catch(undefined) }),
  }),
  about('item/started', { item }),
  about('item/agentMessage/delta', { itemId: z.string(), delta: z.string() }),
  about('item/completed', { item }),
  about('thread/tokenUsage/updated', {
    turnId: z.string(),
    tokenUsage: z.object({ total: z.object({ totalTokens: count }), last: tokens }),
  }),
  about('account/rateLimits/updated', { rateLimits: limitsResetAt }),
  about('error', { error: turnError, willRetry: z.boolean() }),
]);

const request = z.object({
  itemId: z.string().catch(''),
  kind: z.string().catch('command'),
  command: z.string().optional().catch(undefined),
  cwd: z.string().optional().catch(undefined),
  serverName: z.string().catch(''),
  message: z.unknown().optional(),
  _meta: z.unknown().optional(),
  grantRoot: z.unknown().optional(),
  networkApprovalContext: z.unknown().optional(),
});

const notSteps = ['userMessage', 'agentMessage', 'reasoning', 'plan', 'hookPrompt', 'contextCompaction'];

/** The thread that the prompt goes to. Subagents have threads of their own. */
export interface Thread {
  id?: string;
  model?: string;
  turnId?: string;
}

/** `tell` adds words to the running turn, since a decision can carry none. */
export function createCodexReader(
  link: Link,
  thread: Thread,
  tell: (text: string) => Promise<unknown>,
): Peer {
  const { emit } = link;
  const edits = new Map<string, { paths: string[]; changes?: Change[] }>();
  const totalOfThread = new Map<string | undefined, number>();
  const used: ModelTokens = { calls: 0, input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  let resetsAt: number | undefined;
  let lastText: string | undefined;

  function countCall(last: z.output<typeof tokens>): void {
    used.calls += 1;
    used.input += last.inputTokens;
    used.output += last.outputTokens;
    used.cacheRead += last.cachedInputTokens;
    used.cacheWrite += last.cacheWriteInputTokens;
    emit({ type: 'usage', spend: { modelCalls: used.calls, tokens: [{ ...used, model: thread.model }] } });
  }

  function passOn(asked: Item['questions']): void {
    emit({
      type: 'question',
      questions: asked.map(({ title, options }) => ({
        text: title,
        options: options.map((label) => ({ label })),
      })),
      answer(said) {
        const answers = said?.map((answer, at) => `You asked: ${asked[at]?.title}\nThe answer: ${answer}`);
        // It is refused if the turn has just ended.
        tell(answers?.join('\n\n') ?? noAnswerWords).catch(() => undefined);
      },
    });
  }

  function hearItem(heard: Item, isOwn: boolean, ended: boolean): void {
    const { type, id, text, status, aggregatedOutput: output } = heard;
    const action = actionOfItem(heard);
    if (action.kind === 'edit') edits.set(id, action);
    if (ended) edits.delete(id);
    if (!isOwn) return;
    if (type === 'agentMessage' && ended && text) {
      lastText = text;
      emit({ type: 'text', text, message: id });
      if (heard.questions.length > 0) passOn(heard.questions);
    }
    const failed = status === 'failed' || status === 'declined';
    if (!notSteps.includes(type))
      emit({ type: 'step', id, phase: ended ? 'end' : 'start', action, output, failed });
  }

  function notified(method: string, params: unknown): void {
    const heard = notification.safeParse({ ...(params as object), method }).data;
    const isOwn = heard?.threadId === thread.id;
    if (heard?.method === 'turn/started' && isOwn) thread.turnId = heard.turn.id;
    if (heard?.method === 'item/started') hearItem(heard.item, isOwn, false);
    if (heard?.method === 'item/agentMessage/delta' && isOwn)
      emit({ type: 'delta', text: heard.delta, message: heard.itemId });
    if (heard?.method === 'item/completed') hearItem(heard.item, isOwn, true);
    if (heard?.method === 'account/rateLimits/updated') resetsAt = heard.rateLimits;
    if (heard?.method === 'error' && heard.willRetry)
      emit({ type: 'refusal', error: { ...heard.error, resetsAt } });
    if (heard?.method === 'thread/tokenUsage/updated') {
      // The last call is told again after a resume, and when only the limits have changed.
      const { total, last } = heard.tokenUsage;
      const isOfThisRun = thread.turnId !== undefined && (!isOwn || heard.turnId === thread.turnId);
      if (isOfThisRun && total.totalTokens !== totalOfThread.get(heard.threadId)) countCall(last);
      totalOfThread.set(heard.threadId, total.totalTokens);
    }
    if (heard?.method === 'turn/completed' && isOwn) {
      const { status, error = { text: status } } = heard.turn;
      const failed: Ending = { type: 'error', error: { ...error, resetsAt } };
      emit({
        type: 'result',
        ending: status === 'completed' ? { type: 'answered', answer: lastText } : failed,
      });
      link.endInput();
      link.expectExit(lingerMs);
    }
  }

  function actionOf(method: string, asked: z.output<typeof request>): Action | undefined {
    const { itemId, kind, command, cwd, serverName, grantRoot, networkApprovalContext, message, _meta } =
      asked;
    const other = (title: string, about?: unknown): Action => ({
      tool: method,
      kind: 'other',
      title,
      detail: about ? JSON.stringify(about, null, 2) : undefined,
    });
    if (method === 'item/fileChange/requestApproval') {
      const { paths = [], changes } = edits.get(itemId) ?? {};
      return { tool: method, kind: 'edit', paths: grantRoot ? [] : paths, changes };
    }
    if (method === 'mcpServer/elicitation/request')
      return other(`a tool of the MCP server ${serverName}`, { message, _meta });
    if (method !== 'item/commandExecution/requestApproval') return undefined;
    if (command === undefined || kind === 'writeStdin' || networkApprovalContext)
      return other(command ?? kind, networkApprovalContext);
    return { tool: method, kind: 'run', command: lineOfShell(command), cwd };
  }

  return {
    notified,
    asked(method, params, respond) {
      const asked = request.safeParse(params).data;
      const action = asked && actionOf(method, asked);
      const field = method.startsWith('mcpServer/') ? 'action' : 'decision';
      function answer(allowed: boolean, words?: string): void {
        const decide = () => respond({ [field]: allowed ? 'accept' : 'decline' });
        if (words) tell(words).then(decide, decide);
        else decide();
      }
      if (action) emit({ type: 'permission', action, answer });
      return action !== undefined;
    },
  };
}
