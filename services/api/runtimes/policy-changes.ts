import { TmError } from '../../../shared/contract/errors.js';
import { coreLoop } from '../../../shared/contract/schemas/core-loop.js';
import { type Policy, policy as policySchema } from '../../../shared/contract/schemas/policy.js';
import { describeUnknown, validate } from '../../../shared/contract/validate.js';

type Keys = Record<string, unknown>;

const coreLoopPrefix = 'core_loop.';

const knownKeys = [
  ...Object.keys(policySchema.shape),
  ...Object.keys(coreLoop.shape).map((key) => coreLoopPrefix + key),
];

/** The policy with those keys changed. Null takes a key back to its default. */
export function withChanges(policy: Policy, changes: Keys): Policy {
  const changed: Keys = { ...policy };
  for (const [key, given] of Object.entries(changes)) {
    const value = given ?? undefined;
    if (!knownKeys.includes(key)) throw unknownKey(key);
    if (key.startsWith(coreLoopPrefix))
      changed.core_loop = { ...(changed.core_loop as Keys), [key.slice(coreLoopPrefix.length)]: value };
    else changed[key] = value;
  }
  return validate(policySchema, changed, 'invalid_policy');
}

function unknownKey(key: string): TmError {
  const message = knownKeys.includes(coreLoopPrefix + key)
    ? `unknown key "${key}" (did you mean "${coreLoopPrefix}${key}"?)`
    : describeUnknown('key', key, knownKeys);
  return new TmError('invalid_policy', message);
}
