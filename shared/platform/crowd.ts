import { limits } from '../contract/limits.js';

/** Runtimes or agents that get work together are a crowd if they are more than one agent's runtimes could be. */
export function isCrowd(size = 0): boolean {
  return size > limits.runtimesPerAgent;
}
