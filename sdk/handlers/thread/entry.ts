// The first code of a handler's thread. It imports next to nothing of ours, since each job pays for its start.
import { inspect } from 'node:util';
import { type MessagePort, workerData } from 'node:worker_threads';
import type { ToolOptions } from '../../exec/caller.js';
import type { Tools } from '../../exec/tools.js';
import type { Handler, HandlerError, Job } from '../../worker/handler.js';
import { createPace } from '../../worker/progress/pace.js';
import type { CallReturn, FromThread, ThreadData, ThreadEnd, ToThread, WorkerCalls } from './protocol.js';

const { moduleUrl, facts, folders, hasTools, port } = workerData as ThreadData & { port: MessagePort };
const post = (message: FromThread) => port.postMessage(message);
const stopping = new AbortController();
const openCalls = new Map<number, (answer: CallReturn) => void>();
const pace = createPace((event) => post({ type: 'progress', event }));
let lastCallId = 0;

port.on('message', (message: ToThread) => {
  if (message.type === 'abort') return stopping.abort();
  openCalls.get(message.id)?.(message);
  openCalls.delete(message.id);
});

/** A signal cannot cross to the worker, so its firing is posted. */
function remote<Name extends keyof WorkerCalls>(name: Name): Required<WorkerCalls>[Name] {
  const call = async (input?: unknown, { signal, maxWaitMs }: ToolOptions = {}) => {
    signal?.throwIfAborted();
    const id = ++lastCallId;
    const cancel = () => post({ type: 'cancel', id });
    post({ type: 'call', id, name, input, maxWaitMs });
    signal?.addEventListener('abort', cancel);
    const { value, error } = await new Promise<CallReturn>((resolve) => openCalls.set(id, resolve));
    signal?.removeEventListener('abort', cancel);
    if (error) signal?.throwIfAborted();
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    return value;
  };
  return call as Required<WorkerCalls>[Name];
}

function remoteTools(): Tools {
  return {
    exec: remote('exec'),
    process: remote('process'),
    call: remote('call'),
    definitions: remote('definitions'),
  };
}

function progress(event: unknown): void {
  try {
    if (pace.admits()) post({ type: 'progress', event });
  } catch {
    // It is not plain data. The worker counts it, and says that it was no event.
    post({ type: 'progress', event: null });
  }
}

async function loadHandler(): Promise<Handler> {
  // What a CommonJS module exports is under `default`.
  const module = (await import(moduleUrl)) as { handle?: Handler; default?: { handle?: Handler } };
  const handle = module.handle ?? module.default?.handle;
  if (typeof handle === 'function') return handle;
  throw new Error('it exports no function named "handle"');
}

async function run(): Promise<ThreadEnd> {
  const handle = await loadHandler();
  if (!facts) return { type: 'result', result: {} };
  const context = { thread: remote('thread'), notes: remote('notes') };
  const job: Job = {
    ...facts,
    signal: stopping.signal,
    context,
    folders: folders && { ...folders, fetch: remote('fetch') },
    progress,
    askPerson: remote('askPerson'),
    ...(hasTools && { tools: remoteTools() }),
  };
  return { type: 'result', result: await handle(job) };
}

function describeThrow(thrown: unknown): ThreadEnd {
  // By name, since the module may have imported another copy of the SDK.
  if (thrown instanceof Error && thrown.name === 'HandlerError') {
    const { code, message, usage, detail } = thrown as HandlerError;
    return { type: 'fault', fault: { code, message }, usage, detail };
  }
  const message = thrown instanceof Error ? thrown.message : inspect(thrown);
  return { type: 'fault', fault: { code: 'handler_error', message }, detail: inspect(thrown) };
}

const end = await run().catch(describeThrow);
pace.flush();
// The thread is terminated as soon as its end is heard, and what it has printed must get out first.
for (const stream of [process.stdout, process.stderr]) {
  if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
}
try {
  post(end);
} catch {
  const message = 'The result holds a function or something else that is not plain data';
  post({ type: 'fault', fault: { code: 'invalid_result', message } });
}
