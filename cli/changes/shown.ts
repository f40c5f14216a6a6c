// An agent may commit again between a review and the merge, so the commit whose diff was shown is noted.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configDirectory } from '../../sdk/config/profiles.js';
import type { Range } from '../../sdk/git/commits.js';
import { digestOf, ifThere } from '../../sdk/git/place.js';
import type { Changes } from '../../shared/contract/schemas/changes.js';

const pathOf = ({ id, runtimeId }: Changes) =>
  join(configDirectory(), 'shown', `${id.slice(-8)}-${digestOf(runtimeId, id)}`);

export function noteShown(changes: Changes): void {
  mkdirSync(dirname(pathOf(changes)), { recursive: true, mode: 0o700 });
  writeFileSync(pathOf(changes), `${changes.base}..${changes.commit}`);
}

export function shownRange(changes: Changes): Range | undefined {
  const noted = ifThere(() => readFileSync(pathOf(changes), 'utf8'));
  const [, base, commit] = noted?.match(/^([0-9a-f]+)\.\.([0-9a-f]+)$/) ?? [];
  return base && commit ? { base, commit } : undefined;
}

export function forgetShown(changes: Changes): void {
  rmSync(pathOf(changes), { force: true });
}
