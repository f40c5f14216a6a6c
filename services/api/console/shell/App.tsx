import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { hasCode } from '../../../../shared/contract/errors.js';
import { isInvitation } from '../../../../shared/contract/invitation-link.js';
import { secretIn } from '../../../../shared/contract/sign-in-link.js';
import { request } from '../data/request.js';
import { type SignIn, storeSignIn, storedSignIn } from '../data/sign-in.js';
import { Viewer, ViewerContext } from '../data/viewer.js';
import { Shell } from './Shell.js';
import { type Notice, SignInPage } from './SignInPage.js';

type Stage = { signIn: SignIn } | { notice: Notice; error?: unknown; retry?: () => void };

function firstStage(): Stage {
  if (secretIn(location.hash) !== undefined) return { notice: 'checking' };
  if (isInvitation(location.hash)) return { notice: 'invited' };
  const signIn = storedSignIn();
  return signIn ? { signIn } : { notice: 'welcome' };
}

export function App() {
  const [stage, setStage] = useState(firstStage);
  const signIn = 'signIn' in stage ? stage.signIn : undefined;

  /** A late refusal of an earlier token must not end the sign-in that followed it. */
  function end(ended: SignIn, notice: Notice): void {
    if (storedSignIn()?.id !== ended.id) return;
    storeSignIn(undefined);
    setStage({ notice });
  }

  async function redeem(secret: string): Promise<void> {
    setStage({ notice: 'checking' });
    try {
      const redeemed = await request('links.redeem', { secret });
      storeSignIn(redeemed);
      setStage({ signIn: redeemed });
    } catch (error) {
      if (hasCode(error, 'link_refused', 'invalid_request')) setStage({ notice: 'linkRefused' });
      else setStage({ notice: 'failed', error, retry: () => void redeem(secret) });
    }
  }

  useLayoutEffect(() => {
    const takeLink = () => {
      const secret = secretIn(location.hash);
      if (secret === undefined) return;
      history.replaceState(null, '', location.pathname);
      void redeem(secret);
    };
    takeLink();
    addEventListener('hashchange', takeLink);
    return () => removeEventListener('hashchange', takeLink);
  }, []);

  const viewer = useMemo(() => signIn && new Viewer(signIn, () => end(signIn, 'ended')), [signIn]);
  if ('notice' in stage) return <SignInPage {...stage} />;
  return (
    <ViewerContext.Provider value={viewer}>
      <Shell key={stage.signIn.id} onSignOut={() => end(stage.signIn, 'signedOut')} />
    </ViewerContext.Provider>
  );
}
