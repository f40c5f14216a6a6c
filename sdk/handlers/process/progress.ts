import type { Readable } from 'node:stream';
import type { ProgressInput } from '../../../shared/contract/schemas/progress.js';
import type { Job } from '../../worker/handler.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { createPace } from '../../worker/progress/pace.js';

/** Each line is an event in JSON, or else a note. Returns the function to call when the program has ended. */
export function readProgress(pipe: Readable, progress: Job['progress']): () => void {
  const pace = createPace((dropped) => progress(dropped as never));
  let unfinished = '';

  function hear(line: string): void {
    const text = line.trim();
    if (text !== '' && pace.admits()) progress(text.startsWith('{') ? parse(text) : text);
  }

  pipe.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = (unfinished + chunk).split('\n');
    unfinished = (lines.pop() ?? '').slice(0, handlerLimits.processLineBytes);
    lines.forEach(hear);
  });
  return () => {
    hear(unfinished);
    pace.flush();
  };
}

function parse(line: string): ProgressInput {
  try {
    return JSON.parse(line) as ProgressInput;
  } catch {
    // As a note, a broken step would show its content to every asker.
    return { type: 'note', text: 'A line on descriptor 3 began with { but was no JSON, or was too long.' };
  }
}
