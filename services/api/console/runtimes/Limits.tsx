import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';
import { Fault } from '../parts/Fault.js';
import { Icon } from '../parts/Icon.js';
import { changesOf, limitFields, typedOf } from './limit-fields.js';
import { useRuntimeName } from './runtime-name.js';

/** The button that opens a runtime's limits. */
export function Limits({ runtime }: { runtime: Runtime }) {
  const [isOpen, setOpen] = useState(false);
  if (!useViewer().may('runtimes.set')) return null;
  return (
    <>
      <button class="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="limits" /> Limits
      </button>
      {isOpen && <LimitsDialog runtime={runtime} onClose={() => setOpen(false)} />}
    </>
  );
}

function LimitsDialog({ runtime, onClose }: { runtime: Runtime; onClose: () => void }) {
  const viewer = useViewer();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [before] = useState(() => typedOf(runtime.policy));
  const [typed, setTyped] = useState(before);
  const { run, busy, error, dismiss } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function save(event: Event): void {
    event.preventDefault();
    run(async () => {
      const changes = changesOf(before, typed);
      if (Object.keys(changes).length > 0)
        await viewer.call('runtimes.set', { runtime: runtime.id, changes });
      dialog.current?.close();
    });
  }

  function closed(): void {
    dismiss();
    onClose();
  }

  return (
    <dialog class="card" aria-labelledby={id} ref={dialog} onClose={closed}>
      <form class="limits" onSubmit={save}>
        <h2 id={id} class="clipped">
          Limits of <bdi>{useRuntimeName(runtime)}</bdi>
        </h2>
        <div class="fields">
          {limitFields.map(({ key, label, blank }) => (
            <label key={key}>
              {label}
              <input
                inputMode="decimal"
                autocomplete="off"
                placeholder={blank}
                value={typed[key]}
                onInput={({ currentTarget: { value } }) => setTyped((all) => ({ ...all, [key]: value }))}
              />
              <code>{key}</code>
            </label>
          ))}
        </div>
        <p class="hint">
          They hold at once. If the agent is in a <code>tm.yaml</code>, change that too: the next{' '}
          <code>tm up</code> goes by the file.
        </p>
        <Fault error={error} />
        <div class="actions">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class="button primary" data-action="save limits" aria-busy={busy}>
            Save
          </button>
        </div>
      </form>
    </dialog>
  );
}
