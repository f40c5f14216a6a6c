import { setFlagsFromString } from 'node:v8';

/**
 * For a process that runs for weeks. Left alone, V8 doubles its young generation until that takes 130 MB,
 * however little the process holds. This costs about a tenth of the peak rate.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=10');
}
