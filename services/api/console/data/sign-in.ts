// A sign-in belongs to its tab: it outlives a reload, and another tab may act as another identity.
import type { Output } from '../../../../shared/contract/endpoints.js';

export type SignIn = Output<'links.redeem'>;

const key = 'terminal-message.sign-in';

export function storedSignIn(): SignIn | undefined {
  return (JSON.parse(sessionStorage.getItem(key) ?? 'null') as SignIn | null) ?? undefined;
}

export function storeSignIn(signIn: SignIn | undefined): void {
  if (signIn) sessionStorage.setItem(key, JSON.stringify(signIn));
  else sessionStorage.removeItem(key);
}
