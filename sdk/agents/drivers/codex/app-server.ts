// One prompt through `codex app-server`.
import { z } from 'zod';
import { version } from '../../../../shared/installation/version.js';
import type { Image } from '../../prompt/files.js';
import type { Link } from '../../stream/driver.js';
import { type Thread, createCodexReader } from './reader.js';
import { CallRefused, connectRpc } from './rpc.js';

export interface CodexRequest {
  prompt: string;
  images?: Image[];
  cwd: string;
  sessionId?: string;
  /** What `thread/start` and `thread/resume` are given. */
  settings: object;
  outputSchema?: object;
  sandboxPolicy?: object;
  apiKey?: string;
}

const opened = z.object({ thread: z.object({ id: z.string() }), model: z.string().optional() });
const skillLists = z.object({ data: z.array(z.object({ skills: z.array(z.object({ name: z.string() })) })) });

export async function driveCodex(link: Link, request: CodexRequest): Promise<void> {
  const { prompt, cwd, sessionId, settings, outputSchema, sandboxPolicy, apiKey } = request;
  const thread: Thread = {};
  const tell = (text: string): Promise<unknown> =>
    call('turn/steer', {
      threadId: thread.id,
      expectedTurnId: thread.turnId,
      input: [{ type: 'text', text }],
    });
  const call = connectRpc(link, createCodexReader(link, thread, tell));

  /** Codex acts on `$skill` and on `[@name](path)`. A word joiner, which cannot be seen, leaves them text. */
  async function inertPrompt(): Promise<string> {
    const lists = prompt.includes('$')
      ? skillLists.safeParse(await call('skills/list', { cwds: [cwd] })).data
      : undefined;
    const names = lists?.data.flatMap(({ skills }) => skills.map(({ name }) => name)) ?? [];
    return prompt.replace(/[$@]/g, (sign, at: number) => {
      const acts =
        prompt[at - 1] === '[' || (sign === '$' && names.some((name) => prompt.startsWith(name, at + 1)));
      return acts ? `${sign}\u2060` : sign;
    });
  }

  async function ask(): Promise<void> {
    await call('initialize', { clientInfo: { name: 'terminal-message', version } });
    link.send({ method: 'initialized' });
    if (apiKey) await call('account/login/start', { type: 'apiKey', apiKey });
    const response = await (sessionId
      ? call('thread/resume', { ...settings, threadId: sessionId, excludeTurns: true })
      : call('thread/start', settings));
    const { data } = opened.safeParse(response);
    if (!data) throw new CallRefused('It opened no thread.');
    Object.assign(thread, { id: data.thread.id, model: data.model });
    link.emit({ type: 'session', id: data.thread.id });
    const images = (request.images ?? []).map(({ path }) => ({ type: 'localImage', path }));
    const input = [...images, { type: 'text', text: await inertPrompt() }];
    await call('turn/start', { threadId: thread.id, cwd, input, outputSchema, sandboxPolicy });
  }

  link.onInterrupt(() => {
    if (!thread.turnId) return link.stop();
    call('turn/interrupt', { threadId: thread.id, turnId: thread.turnId }).catch(() => link.stop());
  });
  try {
    await Promise.race([ask(), link.ended]);
  } catch (error) {
    if (!(error instanceof CallRefused)) throw error;
    link.emit({ type: 'result', ending: { type: 'error', error: { text: error.message } } });
    link.stop();
  }
}
