import { moment } from '../format.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Fault } from '../parts/Fault.js';
import { Gone } from '../parts/Gone.js';
import { Page } from '../parts/Page.js';
import { Sheet } from '../parts/Sheet.js';
import { places } from '../route.js';
import { Committed } from './Committed.js';
import { useChanges } from './use-changes.js';

export function ChangesPage({ id, runtimeId }: { id: string; runtimeId?: string }) {
  const { value: changes, error } = useChanges(id, runtimeId);
  if (changes === null) return <Gone view="home" />;
  if (!changes) return <Fault error={error} />;
  const { kind, title, agent, conversationId, updatedAt } = changes;
  const origin = kind === 'project' ? places.project(changes.id) : places.message(conversationId, changes.id);
  const subtitle = (
    <>
      Changes by <bdi>{agent.name}</bdi> · {moment(updatedAt)}
    </>
  );
  return (
    <Page>
      <DetailHeader up={origin} title={title || 'A thread'} subtitle={subtitle}>
        <a class="button" href={origin}>
          Its {kind}
        </a>
      </DetailHeader>
      <Sheet label="Changes">
        <Committed changes={changes} />
      </Sheet>
    </Page>
  );
}
