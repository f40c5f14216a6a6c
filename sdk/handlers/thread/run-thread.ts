import { inspect } from 'node:util';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { messageOf, TmError } from '../../../shared/contract/errors.js';
import { withoutCredentials } from '../../children/environment.js';
import { onAbort } from '../../../shared/async/abort.js';
import type { Job } from '../../worker/handler.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { type Fault, stoppedFault } from '../../children/run-program.js';
import type { CallReturn, FromThread, ThreadData, ThreadEnd, ToThread, WorkerCalls } from './protocol.js';

/** Between the firing of the thread's own signal and its termination. */
const noticeMs = 100;
/** On a stop it is counted from the signal, as the worker counts its own second. */
const goneWithinMs = 1000;

interface ThreadHost {
  signal: AbortSignal;
  onPrint: (chunk: Buffer) => void;
  calls?: WorkerCalls;
  progress?: Job['progress'];
}

const failed = (fault: Fault, detail?: string): ThreadEnd => ({ type: 'fault', fault, detail });

/** Runs a module in a fresh thread. The thread is gone by the time that this resolves. */
export async function runThread(
  data: ThreadData,
  { signal, onPrint, calls, progress }: ThreadHost,
): Promise<ThreadEnd> {
  if (signal.aborted) return failed(stoppedFault);
  // A channel of our own, so that a module which posts to `parentPort` is not taken to have answered.
  const { port1: port, port2: threadPort } = new MessageChannel();
  const post = (message: ToThread) => port.postMessage(message);
  const thread = new Worker(new URL('entry.js', import.meta.url), {
    workerData: { ...data, port: threadPort },
    transferList: [threadPort],
    env: withoutCredentials(),
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: handlerLimits.threadHeapMiB },
    stdout: true,
    stderr: true,
  });
  thread.stdout.on('data', onPrint);
  thread.stderr.on('data', onPrint);

  const openCalls = new Map<number, AbortController>();
  let stopListening = () => {};
  const end = await new Promise<ThreadEnd>((resolve) => {
    function hear(message: FromThread): void {
      if (message.type === 'cancel') openCalls.get(message.id)?.abort();
      else if (message.type === 'progress') progress?.(message.event as string);
      else if (message.type !== 'call') resolve(message);
      else if (calls) void answerCall(calls, message, openCalls).then(post);
    }
    port.on('message', hear);
    thread.on('error', (error) => resolve(describeCrash(error)));
    thread.once('exit', (code) => {
      for (let waiting; (waiting = receiveMessageOnPort(port));) hear(waiting.message as FromThread);
      resolve(
        failed({ code: 'thread_exited', message: `The module exited with code ${code} before it answered` }),
      );
    });
    stopListening = onAbort([signal], () => {
      post({ type: 'abort' });
      setTimeout(resolve, noticeMs, failed(stoppedFault));
    });
  });
  stopListening();
  port.close();
  await terminate(thread, signal.aborted ? goneWithinMs - noticeMs : goneWithinMs);
  return end;
}

async function answerCall(
  calls: WorkerCalls,
  { id, name, input, maxWaitMs }: FromThread & { type: 'call' },
  openCalls: Map<number, AbortController>,
): Promise<CallReturn> {
  const cancelled = new AbortController();
  openCalls.set(id, cancelled);
  try {
    return {
      type: 'return',
      id,
      value: await (calls[name] as (...args: unknown[]) => unknown)(input, {
        signal: cancelled.signal,
        maxWaitMs,
      }),
    };
  } catch (error) {
    const code = error instanceof TmError ? error.code : undefined;
    return { type: 'return', id, error: { code, message: messageOf(error) } };
  } finally {
    openCalls.delete(id);
  }
}

function describeCrash(error: unknown): ThreadEnd {
  if ((error as NodeJS.ErrnoException | null)?.code !== 'ERR_WORKER_OUT_OF_MEMORY')
    return failed({ code: 'handler_error', message: messageOf(error) }, inspect(error));
  const message = `The module filled its JavaScript heap of ${handlerLimits.threadHeapMiB} MiB`;
  return failed({ code: 'thread_out_of_memory', message });
}

function terminate(thread: Worker, withinMs: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      const message = "The handler's thread is stuck in a native call; mend the module, or use --process";
      reject(new TmError('handler_did_not_stop', message));
    }, withinMs);
    void thread.terminate().then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
