import { useEffect, useState } from 'preact/hooks';
import { limits } from '../../../../shared/contract/limits.js';
import { type SignIn, adopt, tabSignIn } from '../data/sign-in.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';
import { moment } from '../format.js';
import { useRoute } from '../route.js';

/** After a sign-in, where it has landed and on Home: the offer to keep it for the whole browser. */
export function StayOffer({ onStay }: { onStay: (signIn: SignIn) => void }) {
  const viewer = useViewer();
  const { page } = useRoute();
  const [firstPage] = useState(page);
  const [leftMs, setLeftMs] = useState((tabSignIn()?.offerEndsAt ?? 0) - Date.now());
  const [keptUntil, setKeptUntil] = useState<string | null>();
  const { run, busy } = useAction({ onPage: true });
  const decided = { ...viewer.signIn, offerEndsAt: undefined };

  useEffect(() => {
    const timer = setTimeout(() => setLeftMs(0), leftMs);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => void (keptUntil && setLeftMs(0)), [page]);

  async function stay(): Promise<void> {
    const { expiresAt } = await viewer.call('links.stay', {});
    onStay({ ...decided, expiresAt });
    setKeptUntil(expiresAt);
  }

  function close(): void {
    if (!keptUntil) adopt(decided);
    setLeftMs(0);
  }

  if (leftMs <= 0 || (page !== 'home' && page !== firstPage)) return null;
  return (
    <aside class="offer" aria-label="Staying signed in">
      <p aria-live="polite">
        {keptUntil
          ? `This browser stays signed in until ${moment(keptUntil)}.`
          : `On your own device, for ${limits.stayDays} days:`}
      </p>
      <div class="actions">
        {!keptUntil && (
          <button class="button" data-action="stay" aria-busy={busy} onClick={() => run(stay)}>
            Stay signed in
          </button>
        )}
        <button class="button quiet" onClick={close}>
          {keptUntil ? 'Close' : 'Not now'}
        </button>
      </div>
    </aside>
  );
}
