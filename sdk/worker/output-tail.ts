import { stripControls } from '../../shared/text/text.js';
import { handlerLimits } from './handler-limits.js';

/** Keeps the end of what a handler prints, to show the operator when its attempt fails. */
export function createOutputTail(outputTailBytes: number = handlerLimits.outputTailBytes) {
  let tail = Buffer.alloc(0);
  return {
    add: (chunk: Buffer): void => {
      tail = Buffer.concat([tail, chunk.subarray(-outputTailBytes)]).subarray(-outputTailBytes);
    },
    /** The tail, followed by what else is known of the fault. */
    detail: (more = ''): string | undefined =>
      stripControls(`${tail.toString().trimEnd()}\n${more.slice(0, outputTailBytes)}`).trim() || undefined,
  };
}
