import { useEffect } from 'preact/hooks';
import { limits } from '../../../../shared/contract/limits.js';
import { type SignIn, storedSignIn } from '../data/sign-in.js';
import { moment } from '../format.js';
import { Command } from '../parts/Command.js';
import { Fault } from '../parts/Fault.js';

const notices = {
  checking: { title: 'Signing in…', lead: undefined },
  welcome: { title: 'Sign in from your terminal', lead: 'Run this, and open the link that it prints.' },
  linkRefused: { title: 'This link is used or expired', lead: 'Run this for a new one.' },
  ended: {
    title: 'Your sign-in has ended',
    lead: 'Its token expired or was revoked. Run this for a new link.',
  },
  signingOut: { title: 'Signing out…', lead: undefined },
  notRevoked: { title: 'Not fully signed out', lead: undefined },
  signedOut: { title: 'You are signed out', lead: 'To come back, run this and open the link.' },
  invited: { title: 'You are invited', lead: undefined },
  failed: { title: 'Could not sign in', lead: undefined },
};
export type Notice = keyof typeof notices;

interface Props {
  notice: Notice;
  error?: unknown;
  retry?: () => void;
  /** The sign-ins that were given up and could not be revoked. Absent while that is first tried. */
  stillAlive?: SignIn[];
  onContinue: (signIn: SignIn) => void;
}

export function SignInPage({ notice: given, error, retry, stillAlive, onContinue }: Props) {
  const isUnsure = given === 'signedOut' && stillAlive?.length !== 0;
  const notice = isUnsure ? (stillAlive ? 'notRevoked' : 'signingOut') : given;
  const { title, lead } = notices[notice];
  const other = notice === 'checking' ? undefined : storedSignIn();
  useEffect(() => void (document.title = 'Sign in · Terminal Message'), []);
  return (
    <main class="sign-in">
      <p class="brand">
        <img src="icon.svg" alt="" /> Terminal Message
      </p>
      <div class="card" aria-live="polite">
        <h1>{title}</h1>
        <Fault error={error} />
        {retry && (
          <button class="button primary" onClick={retry}>
            Try again
          </button>
        )}
        {notice === 'invited' && (
          <>
            <p>Run this in a terminal. It makes your identity, and says which agents you can ask.</p>
            <Command>{`tm join '${location.href.replaceAll("'", '%27')}'`}</Command>
          </>
        )}
        {notice === 'notRevoked' && stillAlive?.map((signIn) => <StillAlive key={signIn.id} {...signIn} />)}
        {lead && (
          <>
            <p>{lead}</p>
            <Command>tm console</Command>
            <p class="hint">
              A link works once, within {limits.signInLinkSeconds / 60} minutes. Add <code>--qr</code> for a
              phone, or <code>--profile NAME</code> to sign in as somebody else. No identity yet? Start with{' '}
              <code>tm init</code>.
            </p>
          </>
        )}
        {other && (
          <div class="line other">
            <p class="text">
              This browser is still signed in as <bdi>{other.identity.name}</bdi>.
            </p>
            <button class="button" onClick={() => onContinue(other)}>
              Continue
            </button>
          </div>
        )}
      </div>
    </main>
  );
}

function StillAlive({ id, identity, expiresAt }: SignIn) {
  return (
    <>
      <p class="text">
        The server has not revoked the token of <bdi>{identity.name}</bdi>, which still works
        {expiresAt && ` until ${moment(expiresAt)}`}. This tab goes on trying. If you close it first, run:
      </p>
      <Command>{`tm tokens revoke ${id}`}</Command>
    </>
  );
}
