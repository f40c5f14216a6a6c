import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useViewer } from './viewer.js';

/** A refusal that leaves the page sooner than this has not been read. */
const readWithinMs = 5000;

/**
 * Runs what a person asks for, one thing at a time, and then refreshes the page. Show `error` beside the
 * control; if that leaves the page, the page shows it. With `onPage` it does so at once.
 */
export function useAction({ onPage = false } = {}) {
  const viewer = useViewer();
  const life = useRef<{ running?: boolean; gone?: boolean; failed?: { error: unknown; at: number } }>({});
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });

  useLayoutEffect(
    () => () => {
      const { failed } = life.current;
      life.current.gone = true;
      if (failed && performance.now() - failed.at < readWithinMs) viewer.report(failed.error);
    },
    [],
  );

  function fail(error: unknown): void {
    if (onPage || life.current.gone) viewer.report(error);
    else life.current.failed = { error, at: performance.now() };
    setState({ busy: false, error });
  }

  function run(work: () => Promise<unknown>): void {
    if (life.current.running) return;
    life.current = { running: true };
    viewer.report(undefined);
    setState({ busy: true });
    void work()
      .then(() => setState({ busy: false }), fail)
      .finally(() => {
        life.current.running = false;
        viewer.refresh();
      });
  }
  /** The person has seen the error, and is leaving. */
  const dismiss = () => void (life.current.failed = undefined);
  return { ...state, run, dismiss };
}
