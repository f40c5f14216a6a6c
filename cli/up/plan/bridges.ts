// The difference between a file's bridges and those that were last applied.
import { isDeepStrictEqual } from 'node:util';
import type { WantedBridge } from '../file/wanted.js';
import type { Change } from './plan.js';

/** `applied` is none if this file has never been applied. */
export function bridgeChanges(wanted: WantedBridge[], applied?: WantedBridge[]): Change[] {
  const find = (bridges: WantedBridge[] = [], name: string) => bridges.find((each) => each.name === name);
  const changed = wanted.flatMap((bridge): Change[] => {
    const before = find(applied, bridge.name);
    if (isDeepStrictEqual(before, bridge)) return [];
    const raises =
      applied !== undefined && (!before || bridge.reach.some((item) => !before.reach.includes(item)));
    return [{ agent: bridge.name, action: before ? 'change' : 'add', what: bridge.summary, raises }];
  });
  const removed = (applied ?? []).filter(({ name }) => !find(wanted, name));
  return [
    ...changed,
    ...removed.map(({ name }): Change => ({ agent: name, action: 'remove', what: 'stop it', raises: false })),
  ];
}
