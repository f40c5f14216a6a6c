import type { Usage } from '../../../shared/contract/schemas/results.js';
import type { ProviderError } from '../agents/provider-error.js';

export const outputFormats = ['text', 'claude', 'codex'] as const;

/** How the program says that its run ended. `limit` names a limit that the operator's own flags set. */
export type Verdict = { usage?: Usage } & ({ answer: string } | { error: ProviderError } | { limit: string });

/** Reads one run's stdout in one of the `--output` formats. */
export interface OutputReader {
  write: (chunk: Buffer) => void;
  /** `clean` is whether the program exited by itself, with code 0. */
  end: (clean: boolean) => void;
  /** Set as soon as the output is complete, even if the program is still running. */
  verdict: () => Verdict | undefined;
  /** For a format that reports usage as it goes: a lower bound. */
  usageSoFar?: () => Usage;
  /** What a complete output holds, for the error when there is none. */
  expected: string;
}
