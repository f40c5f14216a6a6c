// One job as one ACP session. This file alone loads the ACP SDK, and only when a job needs it.
import { client, methods, PROTOCOL_VERSION, RequestError, type ToolKind } from '@agentclientprotocol/sdk';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import { onAbort } from '../../../shared/async/abort.js';
import { overAllowance, passesAllowance, withUsage } from '../agents/answer.js';
import type { AgentTurn } from '../agents/program.js';
import { loginExpired, resultOfProviderError } from '../agents/provider-error.js';
import { type AgentRun, runAgent, unansweredFault } from '../agents/run-agent.js';
import { type HandlerOptions, stoppedFault } from '../local-handler.js';
import { createTranscript } from './transcript.js';
import { connectStdio } from './transport.js';
import { resultOfTurn, usageOfTurn } from './turn-end.js';

/** How long an agent has to act on `session/cancel` before it is sent SIGTERM. */
const cancelMs = 200;

interface SessionRules {
  allow: readonly ToolKind[];
  startTimeoutMs: number;
}

export async function askInSession(
  turn: AgentTurn,
  rules: SessionRules,
  options: HandlerOptions,
): Promise<HandlerResult> {
  const run = await runAgent(turn.program, options);
  const { response, error, answer, costUsd } = await converse(run, turn, rules);
  const interrupted = turn.job.signal.aborted;
  // An ACP agent serves until it is ended, so there is no exit to wait for.
  run.stdin.end();
  run.stop(interrupted ? stoppedFault : undefined);
  const { exit, fault } = await run.ended;

  const usage = usageOfTurn(response, costUsd);
  // Some agents call a cancelled turn ended, with half an answer.
  const result = interrupted ? undefined : resultOfTurn(response, answer);
  if (result) return withUsage(result, usage);
  if (passesAllowance({ costUsd }, turn.job.allowance)) return withUsage(overAllowance, usage);
  if (fault) throw run.failure(fault, { usage });
  if (error instanceof RequestError) return resultOfRefusal(run, error);
  if (error) throw run.failure(unansweredFault(exit, 'ending its ACP turn'));
  throw run.failure({ code: 'agent_error', message: 'The agent gave up its turn unasked' }, { usage });
}

async function converse(run: AgentRun, { job, program, prompt }: AgentTurn, rules: SessionRules) {
  const transcript = createTranscript(rules.allow);
  let sessionId: string | undefined;
  let cancelling: NodeJS.Timeout | undefined;

  const connection = client({ name: 'terminal-message' })
    .onRequest(methods.client.session.requestPermission, ({ params }) =>
      cancelling ? { outcome: { outcome: 'cancelled' } } : transcript.decide(params),
    )
    .onNotification(methods.client.session.update, ({ params }) => {
      transcript.hear(params.update);
      if (passesAllowance({ costUsd: transcript.costUsd() }, job.allowance)) cancel();
    })
    .connect(connectStdio(run));
  const { agent } = connection;

  function cancel(): void {
    if (cancelling) return;
    cancelling = setTimeout(run.stop, cancelMs);
    if (sessionId !== undefined) agent.notify(methods.agent.session.cancel, { sessionId }).catch(() => {});
  }

  async function tryServiceLock(): Promise<unknown> {
    const refuse = (message: string) => run.stop({ code: 'agent_invalid_output', message });
    const silent = `The program did not answer ACP's initialize within ${rules.startTimeoutMs} ms`;
    const silence = setTimeout(refuse, rules.startTimeoutMs, silent);
    const { protocolVersion } = await agent
      .request(methods.agent.initialize, { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} })
      .finally(() => clearTimeout(silence));
    if (protocolVersion !== PROTOCOL_VERSION)
      return refuse(`The agent does not speak ACP version ${PROTOCOL_VERSION}`);
    ({ sessionId } = await agent.request(methods.agent.session.new, { cwd: program.cwd, mcpServers: [] }));
    if (cancelling) return undefined;
    return agent.request(methods.agent.session.prompt, {
      sessionId,
      prompt: [{ type: 'text', text: prompt }],
    });
  }

  const stopListening = onAbort([job.signal], cancel);
  const end: { response?: unknown; error?: unknown } = await tryServiceLock().then(
    (response) => ({ response }),
    (error: unknown) => ({ error }),
  );
  stopListening();
  clearTimeout(cancelling);
  connection.close();
  return { ...end, answer: transcript.answer(), costUsd: transcript.costUsd() };
}

function resultOfRefusal(run: AgentRun, { code, message, data }: RequestError): HandlerResult {
  if (code === RequestError.authRequired().code) return loginExpired;
  const said = `${message} ${JSON.stringify(data) ?? ''}`;
  const result = resultOfProviderError({ text: said });
  if (result) return result;
  throw run.failure(
    { code: 'agent_error', message: `The agent failed with ACP error ${Number(code)}` },
    { said },
  );
}
