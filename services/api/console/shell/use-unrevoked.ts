import { useEffect, useState } from 'preact/hooks';
import { type SignIn, revokeGivenUp, unrevoked } from '../data/sign-in.js';

const retryMs = 3000;

/**
 * Revokes the tokens that were given up, and goes on trying. Returns those that a try has left alive, or
 * nothing during the first try since `occasion` changed.
 */
export function useUnrevoked(occasion: unknown): SignIn[] | undefined {
  const [tried, setTried] = useState<{ occasion: unknown; left: SignIn[] }>();
  useEffect(() => {
    let timer: number | undefined;
    let isOver = false;
    async function attempt(): Promise<void> {
      await revokeGivenUp();
      if (isOver) return;
      const left = unrevoked();
      setTried({ occasion, left });
      if (left.length > 0) timer = setTimeout(() => void attempt(), retryMs);
    }
    void attempt();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [occasion]);
  if (unrevoked().length === 0) return [];
  return tried && tried.occasion === occasion ? tried.left : undefined;
}
