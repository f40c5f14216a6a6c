import { defaults } from '../contract/limits.js';
import type { Payload } from '../contract/schemas/messages.js';

/** A message's place in a chain. The limits are copied down, so nobody further on can raise them. */
export interface Lineage {
  /** The id of the chain's first message. */
  chainId: string;
  /** 1 for the first message. */
  hop: number;
  maxHops: number;
  maxCalls: number;
  /** The jobs that led to this message, the one that sent it last. */
  ancestors: string[];
  /** On the request for a project: its one job was made with it, so no scan makes another. */
  hasJob?: true;
  /** On a question that a job has suspended itself for: the answer goes to that job, and starts no other. */
  awaited?: true;
  /** On a question that a running job has put to a person. */
  request?: Payload['request'];
  /** On a question that a webhook has asked. */
  hook?: Payload['hook'];
  /** On what a project says that its requester should hear, even if they are away. */
  notice?: { kind: 'approval' | 'receipt'; projectId: string; requesterId: string };
}

export interface ChainLimits {
  maxHops?: number;
  maxCalls?: number;
}

export function firstLineage(messageId: string, limits: ChainLimits = {}): Lineage {
  const { maxHops = defaults.chainHops, maxCalls = defaults.chainCalls } = limits;
  return { chainId: messageId, hop: 1, maxHops, maxCalls, ancestors: [] };
}

/** Nothing while the usual limit has room for all whom a first message mentions. */
export function callsForMentions(agents: number): number | undefined {
  const calls = agents * defaults.chainCallsPerMention;
  return calls > defaults.chainCalls ? calls : undefined;
}

export function lineageOf(message: { id: string; lineage?: Lineage | null }): Lineage {
  return message.lineage ?? firstLineage(message.id);
}

/** The lineage of what a job sends. An event to the agent itself is no further hop: pass `hops` 0. */
export function lineageUnder(
  job: { id: string; chainId: string; message: { id: string; lineage?: Lineage | null } },
  { maxHops = Infinity, maxCalls = Infinity, hops = 1 }: ChainLimits & { hops?: 0 | 1 } = {},
): Lineage {
  const parent = lineageOf(job.message);
  return {
    chainId: job.chainId,
    hop: parent.hop + hops,
    maxHops: Math.min(parent.maxHops, maxHops),
    maxCalls: Math.min(parent.maxCalls, maxCalls),
    ancestors: [...parent.ancestors, job.id],
  };
}

export function isPastHopLimit(lineage?: Lineage | null): boolean {
  return lineage != null && lineage.hop > lineage.maxHops;
}
