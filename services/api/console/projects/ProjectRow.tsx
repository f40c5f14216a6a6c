import type { ProjectSummary } from '../../../../shared/contract/schemas/projects.js';
import { useViewer } from '../data/viewer.js';
import { Badge } from '../parts/Badge.js';
import { hrefOf } from '../route.js';
import { statusOf } from './status.js';

export function ProjectRow({ project, open }: { project: ProjectSummary; open: boolean }) {
  const { me } = useViewer();
  const { id, title, agent, requester, progress } = project;
  const { tone, label } = statusOf(project);
  return (
    <li>
      <a class="row" href={hrefOf('projects', id)} aria-current={open || undefined}>
        <span class="titles">
          <strong class="clipped">{title}</strong>
          <span class="line">
            <span class="clipped hint">
              <bdi>{(agent.id === me.id ? requester : agent).name}</bdi>
              {progress.total > 0 && ` · ${progress.done} of ${progress.total} done`}
            </span>
            <Badge tone={tone}>{label}</Badge>
          </span>
        </span>
      </a>
    </li>
  );
}
