import { messageOf } from '../../../../shared/contract/errors.js';

export function Fault({ error }: { error: unknown }) {
  if (error === undefined) return null;
  return (
    <p class="fault tone-bad" role="alert">
      {messageOf(error)}
    </p>
  );
}
