import { useEffect } from 'preact/hooks';
import { limits } from '../../../../shared/contract/limits.js';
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
  signedOut: { title: 'You are signed out', lead: 'To come back, run this and open the link.' },
  invited: { title: 'You are invited', lead: undefined },
  failed: { title: 'Could not sign in', lead: undefined },
};
export type Notice = keyof typeof notices;

export function SignInPage({
  notice,
  error,
  retry,
}: {
  notice: Notice;
  error?: unknown;
  retry?: () => void;
}) {
  const { title, lead } = notices[notice];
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
        {lead && (
          <>
            <p>{lead}</p>
            <Command>tm console</Command>
            <p class="hint">
              A link works once, within {limits.signInLinkSeconds / 60} minutes. Add{' '}
              <code>--profile NAME</code> to sign in as somebody else. No identity yet? Start with{' '}
              <code>tm init</code>.
            </p>
          </>
        )}
      </div>
    </main>
  );
}
