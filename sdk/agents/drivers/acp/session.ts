// One prompt through the Agent Client Protocol.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { PROTOCOL_VERSION, RequestError, client, methods } from '@agentclientprotocol/sdk';
import type { Image } from '../../prompt/files.js';
import type { Link } from '../../stream/driver.js';
import type { ProviderError } from '../../stream/events.js';
import { dialectOf } from './dialects.js';
import { readSessionOffer } from './modes.js';
import { createAcpReader } from './reader.js';
import { connectStdio } from './transport.js';

export interface AcpRequest {
  prompt: string;
  images?: Image[];
  cwd: string;
  session?: { id: string; costUsd?: number };
  model?: string;
  startTimeoutMs: number;
  /** Whether to look for a mode in which the agent asks. Not if its settings already make it. */
  choosesMode?: boolean;
  /** To stop it, it is ended and not asked, since it would drop a cancelled turn from its session. */
  isNeverCancelled?: boolean;
}

const noAskingMode =
  'The agent could not be put in a mode in which it asks before it acts, so --allow binds only what it chooses to ask about.';

export async function driveAcp(link: Link, request: AcpRequest): Promise<void> {
  const { prompt, cwd, session, startTimeoutMs } = request;
  // Unset until the prompt is sent, since a session that is loaded tells its whole past again.
  let reader: ReturnType<typeof createAcpReader> | undefined;
  let sessionId: string | undefined;
  let isInterrupted = false;

  const connection = client({ name: 'terminal-message' })
    .onRequest(methods.client.session.requestPermission, ({ params }) =>
      reader && !isInterrupted ? reader.decide(params) : { outcome: { outcome: 'cancelled' } },
    )
    .onNotification(methods.client.session.update, ({ params }) => reader?.hear(params.update))
    .connect(connectStdio(link));
  const { agent } = connection;
  const calls = methods.agent.session;

  const warnOfMode = () => link.emit({ type: 'warning', text: noAskingMode });

  async function chooseMode(sessionId: string, offer: ReturnType<typeof readSessionOffer>): Promise<unknown> {
    const { mode, askingMode: modeId, optionId: configId } = offer;
    if (modeId === undefined) return warnOfMode();
    if (modeId === mode) return;
    return configId === undefined
      ? agent.request(calls.setMode, { sessionId, modeId })
      : agent.request(calls.setConfigOption, { sessionId, configId, value: modeId });
  }

  async function ask(): Promise<void> {
    const refuse = (message: string) => link.stop({ code: 'agent_invalid_output', message });
    const silent = `The program did not answer ACP's initialize within ${startTimeoutMs} ms`;
    const silence = setTimeout(refuse, startTimeoutMs, silent);
    const { protocolVersion, agentInfo, agentCapabilities } = await agent
      .request(methods.agent.initialize, { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} })
      .finally(() => clearTimeout(silence));
    if (protocolVersion !== PROTOCOL_VERSION)
      return refuse(`The agent does not speak ACP version ${PROTOCOL_VERSION}`);

    const place = { cwd, mcpServers: [] };
    const opened: unknown = await (session
      ? agent.request(calls.load, { ...place, sessionId: session.id })
      : agent.request(calls.new, place));
    const offer = readSessionOffer(opened);
    const { sessionId: id = session?.id } = offer;
    if (id === undefined) return refuse('The agent opened no ACP session');
    if (request.choosesMode) await chooseMode(id, offer).catch(warnOfMode);
    const { model = offer.model } = request;
    if (model !== undefined && model !== offer.model)
      await agent.request(calls.setConfigOption, { sessionId: id, configId: 'model', value: model });
    // The SDK hands on a response before the notifications that came just ahead of it.
    await nextTurn();
    if (isInterrupted) return;

    sessionId = id;
    link.emit({ type: 'session', id });
    const [dialect, costBefore] = [dialectOf(agentInfo?.name), session ? session.costUsd : 0];
    reader = createAcpReader(link, { id, model, dialect, costBefore });
    let images = (agentCapabilities?.promptCapabilities?.image && request.images) || [];
    for (let text: string | undefined = prompt; text !== undefined && !isInterrupted; images = []) {
      const response: unknown = await agent.request(calls.prompt, {
        sessionId,
        prompt: [
          { type: 'text', text },
          ...images.map(({ type, base64 }) => ({ type: 'image' as const, mimeType: type, data: base64 })),
        ],
      });
      await nextTurn();
      text = reader.hearResponse(response);
    }
  }

  link.onInterrupt(() => {
    isInterrupted = true;
    if (request.isNeverCancelled) link.stop();
    else if (sessionId !== undefined) agent.notify(calls.cancel, { sessionId }).catch(() => {});
  });
  // Any other error is that the program has ended, which its exit explains.
  await ask().catch((error: unknown) => {
    if (error instanceof RequestError)
      link.emit({ type: 'result', ending: { type: 'error', error: errorOf(error) } });
  });
  connection.close();
  // An ACP agent serves until it is ended, so there is no exit to wait for.
  link.endInput();
  link.stop();
}

/** Gemini gives the provider's HTTP status as the code. */
function errorOf({ code, message, data }: RequestError): ProviderError {
  const kind = code === RequestError.authRequired().code ? 'login' : undefined;
  return { text: `${message} ${JSON.stringify(data) ?? ''}`, kind, httpStatus: code };
}
