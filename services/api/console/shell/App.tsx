import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { hasCode } from '../../../../shared/contract/errors.js';
import { isInvitation } from '../../../../shared/contract/invitation-link.js';
import { limits } from '../../../../shared/contract/limits.js';
import { secretIn } from '../../../../shared/contract/sign-in-link.js';
import { forgetKept } from '../data/kept.js';
import { request } from '../data/request.js';
import {
  type SignIn,
  adopt,
  forget,
  keep,
  signOut,
  storedSignIn,
  tabSignIn,
  unrevoked,
} from '../data/sign-in.js';
import { Viewer, ViewerContext } from '../data/viewer.js';
import { Shell } from './Shell.js';
import { type Notice, SignInPage } from './SignInPage.js';
import { StayOffer } from './StayOffer.js';
import { useUnrevoked } from './use-unrevoked.js';
import { goToWantedPlace, noteWantedPlace } from './wanted-place.js';

type Stage = { signIn: SignIn } | { notice: Notice; error?: unknown; retry?: () => void };

function signedIn(signIn: SignIn): Stage {
  adopt(signIn);
  return { signIn };
}

function firstStage(): Stage {
  if (secretIn(location.hash) !== undefined) return { notice: 'checking' };
  if (isInvitation(location.hash)) return { notice: 'invited' };
  const signIn = storedSignIn();
  if (signIn) return signedIn(signIn);
  noteWantedPlace();
  return { notice: unrevoked().length > 0 ? 'signedOut' : 'welcome' };
}

export function App() {
  const [stage, setStage] = useState(firstStage);
  const signIn = 'signIn' in stage ? stage.signIn : undefined;
  const stillAlive = useUnrevoked(stage);

  /** A late refusal of an earlier token must not end the sign-in that followed it. */
  function onRefused(refused: SignIn): void {
    if (tabSignIn()?.id !== refused.id) return;
    forget(refused);
    noteWantedPlace();
    setStage({ notice: 'ended' });
  }

  function onSignOut(ended: SignIn): void {
    signOut(ended);
    forgetKept(ended.identity.id);
    history.replaceState(null, '', location.pathname);
    setStage({ notice: 'signedOut' });
  }

  function onStay(longer: SignIn): void {
    keep(longer);
    setStage({ signIn: longer });
  }

  async function redeem(secret: string): Promise<void> {
    setStage({ notice: 'checking' });
    try {
      const redeemed = await request('links.redeem', { secret });
      goToWantedPlace();
      setStage(signedIn({ ...redeemed, offerEndsAt: Date.now() + limits.stayOfferSeconds * 1000 }));
    } catch (error) {
      if (hasCode(error, 'link_refused', 'invalid_request')) setStage({ notice: 'linkRefused' });
      else setStage({ notice: 'failed', error, retry: () => void redeem(secret) });
    }
  }

  useLayoutEffect(() => {
    function takeLink(fragment: string): void {
      const secret = secretIn(fragment);
      if (isInvitation(fragment)) setStage({ notice: 'invited' });
      if (secret === undefined) return;
      history.replaceState(null, '', location.pathname);
      void redeem(secret);
    }
    // The event's own address, since a view that heard it first may have gone on to another.
    const onHashChange = ({ newURL }: HashChangeEvent) => takeLink(new URL(newURL).hash);
    takeLink(location.hash);
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);

  const viewer = useMemo(() => signIn && new Viewer(signIn, () => onRefused(signIn)), [signIn?.id]);
  if ('notice' in stage)
    return (
      <SignInPage {...stage} stillAlive={stillAlive} onContinue={(other) => setStage(signedIn(other))} />
    );
  return (
    <ViewerContext.Provider value={viewer}>
      <Shell key={stage.signIn.id} onSignOut={() => onSignOut(stage.signIn)}>
        <StayOffer onStay={onStay} />
      </Shell>
    </ViewerContext.Provider>
  );
}
