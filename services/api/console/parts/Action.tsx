import type { ComponentChildren } from 'preact';
import type { Input } from '../../../../shared/contract/endpoints.js';
import type { EndpointName } from '../../../../shared/contract/routes.js';
import { useAction } from '../data/use-action.js';
import { useViewer } from '../data/viewer.js';

interface Props<Name extends EndpointName> {
  call: Name;
  input: Input<Name>;
  look?: 'primary' | 'quiet' | 'inline';
  /** For what cannot be undone: the question to ask first. */
  confirm?: string;
  children: ComponentChildren;
}

/** A button that calls one endpoint, and has the page say why if it is refused. A token that may not sees none. */
export function Action<Name extends EndpointName>({ call, input, look, confirm, children }: Props<Name>) {
  const viewer = useViewer();
  const { run, busy } = useAction({ onPage: true });
  if (!viewer.may(call)) return null;
  const act = () => {
    if (!confirm || window.confirm(confirm)) run(() => viewer.call(call, input));
  };
  return (
    <button
      class={`button ${look ?? ''}`}
      data-action={JSON.stringify([call, input])}
      aria-busy={busy}
      onClick={act}
    >
      {children}
    </button>
  );
}
