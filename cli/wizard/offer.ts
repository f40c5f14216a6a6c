import type { PolicyInput } from '../../shared/contract/schemas/policy.js';
import type { HandlerFlags } from '../worker/handler-options.js';

export interface OfferFlags extends HandlerFlags {
  /** What stood after `--`. */
  program: string[];
}

export interface OfferedHandler {
  /** The end of the `tm worker run` command. */
  args: string[];
  /** Text by path, all in the worker's folder. */
  files?: Record<string, string>;
  policy?: PolicyInput;
  /** Which guards are on, and why the others are not. */
  notes?: string[];
  /** A message can steer it, so it matters who may send one. */
  asksForSenders?: boolean;
}
