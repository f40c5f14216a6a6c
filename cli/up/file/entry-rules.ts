// The rules of tm.yaml that span several keys.
import { messageOf } from '../../../shared/contract/errors.js';
import { ValidationError, describeUnknown } from '../../../shared/contract/validate.js';
import { flagsAsKeys } from '../../worker/as-keys.js';
import type { AgentEntry } from './schema.js';

export const sameName = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();

/** A fault at a place in the file, so that its line can be named. */
export function faultAt(path: (string | number)[], fault: unknown): ValidationError {
  const inner = fault instanceof ValidationError ? fault.path : [];
  const between = inner.length > 0 ? '.' : ': ';
  const message = flagsAsKeys(messageOf(fault));
  return new ValidationError('invalid_config', `${path.join('.')}${between}${message}`, [...path, ...inner]);
}

const kinds = ['agent', 'builtin', 'handler', 'process', 'command', 'acp'] as const;

const needs = {
  setup: 'worktree',
  copy: 'worktree',
  allowHost: 'sandbox',
  allowPath: 'sandbox',
  allowSearch: 'meter',
};

/** The key that says what answers. Throws at the first fault. */
export function checkEntry(name: string, entry: AgentEntry, names: string[]): (typeof kinds)[number] {
  const refuse = (fault: string, ...path: (string | number)[]) => faultAt(['agents', name, ...path], fault);
  const [kind, second] = kinds.filter((key) => entry[key] !== undefined);
  if (kind === undefined) throw refuse(`needs one of ${kinds.join(', ')}, to say what answers`);
  if (second !== undefined) throw refuse(`cannot be used together with "${kind}"`, second);
  if (entry.args && kind !== 'agent') throw refuse(`is for "agent", not for "${kind}"`, 'args');
  for (const [key, needed] of Object.entries(needs) as [keyof AgentEntry, keyof AgentEntry][])
    if (entry[key] !== undefined && !entry[needed]) throw refuse(`needs "${needed}: true"`, key);
  const twin = names.find((other) => sameName(other, name));
  if (twin !== name) throw refuse(`differs from "${twin}" only in its capitals`);
  if (entry.budget !== undefined && entry.policy?.maxCostUsdPerDay !== undefined)
    throw refuse('is what "budget" sets. Give one of them', 'policy', 'maxCostUsdPerDay');
  for (const [index, other] of (entry.talksTo ?? []).entries()) {
    if (other === name) throw refuse('an agent cannot be its own contact', 'talksTo', index);
    if (!names.includes(other)) throw refuse(describeUnknown('agent', other, names), 'talksTo', index);
  }
  return kind;
}
