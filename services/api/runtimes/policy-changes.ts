import { TmError } from '../../../shared/contract/errors.js';
import { type Policy, policy as policySchema } from '../../../shared/contract/schemas/policy.js';
import { describeUnknown, validate } from '../../../shared/contract/validate.js';
import { defaultPolicy } from '../../../shared/runtimes/runtime-row.js';

type Keys = Record<string, unknown>;

const coreLoopPrefix = 'core_loop.';

const knownKeys = [
  ...Object.keys(policySchema.shape),
  ...Object.keys(defaultPolicy.core_loop).map((key) => coreLoopPrefix + key),
];

/** The policy with those keys changed. Null takes a key back to its default. */
export function withChanges(policy: Policy, changes: Keys): Policy {
  const changed: Keys = { ...policy };
  for (const [key, given] of Object.entries(changes)) {
    const value = given ?? undefined;
    if (key.startsWith(coreLoopPrefix))
      changed.core_loop = { ...(changed.core_loop as Keys), [key.slice(coreLoopPrefix.length)]: value };
    else if (knownKeys.includes(key)) changed[key] = value;
    else throw new TmError('invalid_policy', describeUnknown('key', key, knownKeys));
  }
  return validate(policySchema, changed, 'invalid_policy');
}
