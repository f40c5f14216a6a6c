// What a person has written and not yet sent. It lasts as their sign-in does: for the tab, or for the browser.
import { staysSignedIn } from './sign-in.js';
import { forgetStored, stored } from './stored.js';

const storages = ['sessionStorage', 'localStorage'] as const;
const nameOf = (identityId: string, name = '') => `kept.${identityId}.${name}`;

export function readKept<Value>(identityId: string, name: string): Value | undefined {
  const [ofTab, ofBrowser] = storages.map((where) => stored<Value>(where, nameOf(identityId, name)).read());
  return ofTab ?? ofBrowser;
}

export function keep(identityId: string, name: string, value: object | string | undefined): void {
  // First, so that a value for which there is no room leaves no older one in its place.
  for (const where of storages) stored(where, nameOf(identityId, name)).write(undefined);
  stored(staysSignedIn(identityId) ? 'localStorage' : 'sessionStorage', nameOf(identityId, name)).write(
    value,
  );
}

export function forgetKept(identityId: string): void {
  for (const where of storages) forgetStored(where, nameOf(identityId));
}
