import type { WorkerEvent } from '../../sdk/worker/events.js';
import { counted, lines, localTime, oneLine } from './format.js';

type Ready = Extract<WorkerEvent, { event: 'ready' }>;

export function describeWorkerEvent(event: WorkerEvent): string {
  if (event.event === 'ready') return describeReady(event);
  // The end of a message's id is enough to tell one job's lines from another's.
  const job = 'jobKey' in event ? `  job ${event.jobKey.slice(-8)}` : '';
  return `${localTime(new Date(), { seconds: true })}${job}  ${describeStep(event)}`;
}

function describeReady({ name, created, backlog, otherRuntimes, transport }: Ready): string {
  const hasBacklog = created && backlog.messages > 0;
  return lines(
    `Ready: ${created ? 'the new runtime' : 'the runtime'} "${name}" is listening${transport === 'http' ? ' over HTTP, since its WebSocket is blocked' : ''}. Ctrl-C stops it.`,
    hasBacklog &&
      `It starts on a backlog of ${counted(backlog.messages, 'message')}, with ${counted(backlog.questions, 'question')}.`,
    created &&
      otherRuntimes.length > 0 &&
      `This agent also has ${otherRuntimes.join(', ')}. Each runtime answers on its own, so check the name.`,
  );
}

function describeStep(event: Exclude<WorkerEvent, Ready>): string {
  switch (event.event) {
    case 'claimed':
      return `claimed${event.planning ? ' for planning' : event.task ? ` "${event.task}"` : ''}, from ${event.from}${event.step > 1 ? `, step ${event.step}` : ''}${event.attempt > 1 ? `, attempt ${event.attempt}` : ''}`;
    case 'completed':
      if (event.check) return `the check "${event.check.name}" ${event.check.passed ? 'passed' : 'failed'}`;
      return event.replyMessageId ? 'completed with a reply' : 'completed';
    case 'failed':
      return `failed (${event.cause}), ${event.state === 'queued' ? 'will be tried again' : `now ${event.state}`}: ${oneLine(event.message)}`;
    case 'paused':
      return `the runtime is paused: ${oneLine(event.message)}`;
    case 'fault':
      return `${event.message} Trying again until it answers.`;
    case 'warning':
      return event.message;
    case 'recovered':
      return 'the server answers again';
    case 'suspended':
      return 'suspended until what it waits for has come';
    default:
      return event.event.replace('_', ' ');
  }
}
