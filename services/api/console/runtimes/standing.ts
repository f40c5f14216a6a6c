// A runtime's state in words: what it does or why it waits, and what would get it going.
import { counted } from '../../../../shared/text/text.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import type { WaitCause } from '../../../../shared/contract/schemas/waits.js';
import { describeWait } from '../../../../shared/words/waits.js';
import { moment } from '../format.js';
import type { Tone } from '../parts/Badge.js';

interface Standing {
  tone: Tone;
  title: string;
  advice: string;
}

const forCeiling = 'Jobs wait for the ceiling to reset, or for a higher one under Limits.';
const forService = 'Nothing starts without one. "tm doctor" shows what is wrong.';

const advice: Record<WaitCause, string> = {
  paused: 'Jobs keep their place in the queue.',
  quota: 'No job loses an attempt. Resume it to try sooner.',
  outside_hours: 'Jobs wait, and their deadlines may pass.',
  cost_per_day: forCeiling,
  tokens_per_day: forCeiling,
  calls_per_hour: forCeiling,
  concurrency: 'The next job starts when a running one ends.',
  no_dispatcher: forService,
  no_scanner: forService,
  no_worker: 'Jobs wait until you start one, with "tm up" or "tm worker run".',
  sender_share: "Other senders' jobs go on.",
  model_call: 'Raise the ceiling, or wait for the next day. Jobs with smaller calls go on.',
  retrying: 'The job log has its error.',
  person: 'It keeps its slot until then.',
  delegated: 'It holds no slot meanwhile.',
  approval: 'Its requester decides, under Projects.',
  executor_off: 'Turn that on with "tm runtimes set".',
};

function toneOf(cause: WaitCause, { jobs }: Runtime): Tone {
  if (cause === 'no_dispatcher' || cause === 'no_scanner') return 'bad';
  if (cause === 'concurrency') return 'busy';
  return cause === 'no_worker' && jobs.queued + jobs.running === 0 ? 'neutral' : 'waiting';
}

/** One for each cause, or else one that says what it is doing. */
export function standingsOf(runtime: Runtime): [Standing, ...Standing[]] {
  const [first = goingOn(runtime), ...more] = runtime.waits.map((wait) => ({
    tone: toneOf(wait.cause, runtime),
    title: describeWait(wait, moment).replace(/^./, (letter) => letter.toUpperCase()),
    advice: advice[wait.cause],
  }));
  return [first, ...more];
}

function goingOn({ jobs }: Runtime): Standing {
  if (jobs.running > 0) {
    const queue = jobs.queued > 0 ? 'The next job goes to the first free worker.' : 'Nothing else is queued.';
    return { tone: 'busy', title: `Working on ${counted(jobs.running, 'job')}`, advice: queue };
  }
  if (jobs.queued > 0)
    return { tone: 'busy', title: 'Jobs are about to start', advice: 'Each goes to the next free worker.' };
  return { tone: 'good', title: 'Ready for work', advice: 'Nothing is queued.' };
}
