import type { CheckRun } from '../contract/schemas/plans.js';
import { quote } from '../text/text.js';

const namedBytes = 1000;

/** Follows `the check "NAME"`. */
export function describeFailedCheck({ exitCode, timedOut, tampered }: CheckRun): string {
  if (tampered) {
    const more = tampered.count - tampered.paths.length;
    const files = `${quote(tampered.paths.join(', '), namedBytes)}${more > 0 ? ` and ${more} more` : ''}`;
    return `protects files that were changed or removed, and must be put back: ${files}`;
  }
  if (exitCode !== null) return `failed with exit code ${exitCode}`;
  return timedOut ? 'timed out' : 'failed: it could not start, or was killed';
}
