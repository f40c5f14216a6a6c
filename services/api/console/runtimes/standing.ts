// A runtime's state in words: what it does or why it waits, and what would get it going.
import { counted } from '../../../../shared/text/text.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import type { Tone } from '../parts/Badge.js';

interface Standing {
  tone: Tone;
  title: string;
  advice: string;
}

const reasons: Record<NonNullable<Runtime['reason']>, Standing> = {
  paused: {
    tone: 'waiting',
    title: 'Paused until you resume it',
    advice: 'Jobs keep their place in the queue.',
  },
  quota: {
    tone: 'waiting',
    title: 'Its provider is out of quota or overloaded',
    advice: 'No job loses an attempt. Resume it to try sooner.',
  },
  outside_hours: {
    tone: 'waiting',
    title: 'Outside its active hours',
    advice: 'Jobs wait, and their deadlines may pass.',
  },
  budget: {
    tone: 'waiting',
    title: 'Its budget is used up',
    advice: 'Jobs wait for the ceiling to reset, or for a policy with a higher one.',
  },
  concurrency: {
    tone: 'busy',
    title: 'Every slot is taken',
    advice: 'The next job starts when a running one ends.',
  },
  no_worker: {
    tone: 'waiting',
    title: 'No worker is connected',
    advice: 'Jobs wait until you start one under this name, with "tm worker run".',
  },
  no_dispatcher: {
    tone: 'bad',
    title: 'No dispatcher is running',
    advice: 'Nothing starts without one. "tm doctor" shows what is wrong.',
  },
  retrying: { tone: 'waiting', title: 'An attempt failed', advice: 'Its job will be tried again.' },
  queued: { tone: 'busy', title: 'Jobs are about to start', advice: 'Each goes to the next free worker.' },
};

export function standingOf({ reason, jobs, workers }: Runtime): Standing {
  if (reason) return reasons[reason];
  if (jobs.running > 0)
    return {
      tone: 'busy',
      title: `Working on ${counted(jobs.running, 'job')}`,
      advice: 'Nothing else is queued.',
    };
  if (workers === 0) return { ...reasons.no_worker, tone: 'neutral' };
  return { tone: 'good', title: 'Ready for work', advice: 'Nothing is queued.' };
}
