import type { JobState } from '../../../../shared/contract/schemas/jobs.js';
import type { Tone } from '../parts/Badge.js';

export const jobTones: Record<JobState, Tone> = {
  queued: 'waiting',
  running: 'busy',
  suspended: 'waiting',
  completed: 'good',
  skipped: 'neutral',
  failed: 'bad',
  dead_letter: 'bad',
  expired: 'neutral',
  cancelled: 'neutral',
};
