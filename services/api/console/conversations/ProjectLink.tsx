import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { hrefOf } from '../route.js';

/** Leads from a request to the project that it opened. */
export function ProjectLink({ room, messageId }: { room: string; messageId: string }) {
  const viewer = useViewer();
  const { value: projects } = useLive(() => viewer.call('projects.list', { room }), [room]);
  const project = projects?.find((each) => each.messageId === messageId);
  return (
    <a class="button inline" href={hrefOf('projects', project?.id)}>
      Open the project
    </a>
  );
}
