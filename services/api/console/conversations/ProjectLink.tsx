import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { places } from '../route.js';

/** Leads from a request to its project, once there is one. Each agent that takes it has its own. */
export function ProjectLink({ room, messageId }: { room: string; messageId: string }) {
  const viewer = useViewer();
  const { value: projects = [] } = useLive(
    () => viewer.call('projects.list', { room, messageId }),
    [messageId],
  );
  return (
    <>
      {projects.map(({ id, agent }) => (
        <a key={id} class="button inline" href={places.project(id)}>
          Open the project{projects.length > 1 && ` of ${agent.name}`}
        </a>
      ))}
    </>
  );
}
