import { z } from 'zod';
import type { ProviderError, RefusalKind } from '../../stream/events.js';

const kindOfCode = new Map<unknown, RefusalKind>([
  ['unauthorized', 'login'],
  ['apiKeySpendLimitExceeded', 'account'],
  ['projectSpendLimitExceeded', 'account'],
  ['organizationSpendLimitExceeded', 'account'],
  ['usageLimitExceeded', 'quota'],
  ['rateLimitExceeded', 'quota'],
  ['serverOverloaded', 'overload'],
  ['flexUnavailable', 'overload'],
]);

const withStatus = z.record(z.string(), z.object({ httpStatusCode: z.number().nullish() }));

export const turnError = z
  .object({
    message: z.string(),
    codexErrorInfo: z.unknown().optional(),
    additionalDetails: z.string().nullish(),
  })
  .transform(({ message, codexErrorInfo: info, additionalDetails }): ProviderError => ({
    text: [message, additionalDetails].filter(Boolean).join(': '),
    kind: kindOfCode.get(info),
    httpStatus: Object.values(withStatus.safeParse(info).data ?? {})[0]?.httpStatusCode,
  }));

const window = z.object({ usedPercent: z.number(), resetsAt: z.number() }).optional().catch(undefined);

/** When the last of the windows that are used up is lifted, in milliseconds since 1970. */
export const limitsResetAt = z.object({ primary: window, secondary: window }).transform((windows) => {
  const full = Object.values(windows).filter((limit) => limit && limit.usedPercent >= 100);
  return full.length > 0 ? Math.max(...full.map(({ resetsAt }) => resetsAt * 1000)) : undefined;
});
