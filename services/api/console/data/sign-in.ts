// A sign-in belongs to its tab, so another tab may act as another identity. One may also be kept for the
// whole browser. No token is forgotten before the server has revoked it.
import type { Output } from '../../../../shared/contract/endpoints.js';
import { hasCode } from '../../../../shared/contract/errors.js';
import { request } from './request.js';
import { stored } from './stored.js';

export type SignIn = Output<'links.redeem'> & {
  /** By this browser's clock: until when it offers to stay signed in. */
  offerEndsAt?: number;
};

const ofTab = stored<SignIn>('sessionStorage', 'sign-in');
const kept = stored<SignIn>('localStorage', 'sign-in');
const toRevoke = stored<SignIn[]>('sessionStorage', 'to-revoke');

export const storedSignIn = () => ofTab.read() ?? kept.read();
export const tabSignIn = () => ofTab.read();
export const staysSignedIn = (identityId: string) => kept.read()?.identity.id === identityId;
export const unrevoked = () => toRevoke.read() ?? [];

/** Makes it this tab's. The one that it replaces is given up, unless the browser keeps it. */
export function adopt(signIn: SignIn): void {
  const former = ofTab.read();
  if (former && former.id !== signIn.id && former.id !== kept.read()?.id) giveUp(former);
  ofTab.write(signIn);
}

export function keep(signIn: SignIn): void {
  const former = kept.read();
  if (former && former.id !== signIn.id) giveUp(former);
  ofTab.write(signIn);
  kept.write(signIn);
}

/** For a token that is no longer good. */
export function forget({ id }: SignIn): void {
  for (const slot of [ofTab, kept]) if (slot.read()?.id === id) slot.write(undefined);
}

/** Also ends what the browser keeps for the same identity, which a reload would otherwise bring back. */
export function signOut(signIn: SignIn): void {
  giveUp(signIn);
  const other = kept.read();
  if (other?.identity.id === signIn.identity.id) giveUp(other);
}

function giveUp(signIn: SignIn): void {
  forget(signIn);
  toRevoke.write([...unrevoked(), signIn]);
}

/** Tries once for each token that was given up. */
export async function revokeGivenUp(): Promise<void> {
  for (const { id, token } of unrevoked()) {
    const isDead = await request('tokens.revoke', { id }, token).then(
      () => true,
      (error: unknown) => hasCode(error, 'unauthenticated', 'token_not_found'),
    );
    const left = unrevoked().filter((each) => each.id !== id);
    if (isDead) toRevoke.write(left.length > 0 ? left : undefined);
  }
}
