import { useRef, useState } from 'preact/hooks';
import { useViewer } from './viewer.js';

/** Runs what a person asks for, one thing at a time, and then refreshes the page. */
export function useAction() {
  const viewer = useViewer();
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });

  function run(work: () => Promise<unknown>): void {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    void work()
      .then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, error }),
      )
      .finally(() => {
        running.current = false;
        viewer.refresh();
      });
  }
  return { ...state, run };
}
