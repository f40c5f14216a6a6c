import { describeProgress } from '../../../../shared/plans/receipt.js';
import { describeRefusals } from '../../../../shared/words/refusals.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { moment } from '../format.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Fault } from '../parts/Fault.js';
import { Icon } from '../parts/Icon.js';
import { Panel } from '../parts/Panel.js';
import { hrefOf } from '../route.js';
import { ProjectStanding } from './ProjectStanding.js';
import { Receipt } from './Receipt.js';
import { TaskTree } from './TaskTree.js';

export function ProjectDetail({ id }: { id: string }) {
  const viewer = useViewer();
  const { value: project, error } = useLive(() => viewer.call('projects.get', { project: id }), [id]);
  if (!project) return <Fault error={error} />;

  const { title, requester, agent, createdAt, conversationId, progress, tasks } = project;
  const subtitle = (
    <>
      <bdi>{requester.name}</bdi> asked <bdi>{agent.name}</bdi> · {moment(createdAt)}
    </>
  );
  return (
    <>
      <DetailHeader view="projects" title={title} subtitle={subtitle}>
        <a
          class="button quiet square"
          href={hrefOf('conversations', conversationId)}
          aria-label="Its conversation"
          title="Its conversation"
        >
          <Icon name="conversations" />
        </a>
      </DetailHeader>
      <div class="sheet" role="group" aria-label={title} tabIndex={0}>
        <ProjectStanding project={project} />
        {project.refused.length > 0 && (
          <Panel title="Refused">
            <p class="text">{describeRefusals(project.refused)}</p>
          </Panel>
        )}
        {project.state === 'stopped' && <Receipt project={project} />}
        {tasks.length > 0 && (
          <Panel title="Tasks" aside={<span class="hint">{describeProgress(progress)}</span>}>
            <TaskTree tasks={tasks} />
          </Panel>
        )}
      </div>
    </>
  );
}
