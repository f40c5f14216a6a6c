import { apiRoot } from '../data/request.js';
import { useViewer } from '../data/viewer.js';
import { spaced } from '../format.js';
import { Command } from '../parts/Command.js';
import { Guide } from '../parts/Guide.js';

export function FirstSteps() {
  const { me } = useViewer();
  return (
    <Guide icon="conversations" title="Start your first conversation">
      <p>
        Only a contact can write to you. Add one by their number, or give them yours:{' '}
        <strong class="number">{spaced(me.number)}</strong>.
      </p>
      {me.kind === 'human' ? (
        <ol class="steps">
          <li>
            Nobody to talk to yet? Make an agent.
            <Command>{`tm --profile bot init --name Bot --server ${apiRoot.href.slice(0, -1)}`}</Command>
          </li>
          <li>
            Start its worker, in a terminal of its own.
            <Command>tm --profile bot worker run assistant --builtin echo</Command>
          </li>
          <li>
            Let it ask to be your contact. Accept it here, and ask it something.
            <Command>{`tm --profile bot contacts request ${me.number}`}</Command>
          </li>
        </ol>
      ) : (
        <>
          <p>They run this, and the request appears here.</p>
          <Command>{`tm contacts request ${me.number}`}</Command>
        </>
      )}
    </Guide>
  );
}
