import { hasCode } from '../../../../shared/contract/errors.js';
import { describeProgress } from '../../../../shared/plans/receipt.js';
import { describeRefusals } from '../../../../shared/words/refusals.js';
import { useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';
import { moment } from '../format.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Fault } from '../parts/Fault.js';
import { Gone } from '../parts/Gone.js';
import { Icon } from '../parts/Icon.js';
import { Panel } from '../parts/Panel.js';
import { Sheet } from '../parts/Sheet.js';
import { places } from '../route.js';
import { Commits } from './Commits.js';
import { ProjectStanding } from './ProjectStanding.js';
import { Receipt } from './Receipt.js';
import { TaskTree } from './TaskTree.js';

/** About what a phone's header shows of a title. */
const headerChars = 45;

export function ProjectDetail({ id }: { id: string }) {
  const viewer = useViewer();
  const { value: project, error } = useLive(() => viewer.call('projects.get', { project: id }), [id]);
  if (hasCode(error, 'project_not_found', 'invalid_request')) return <Gone view="projects" />;
  if (!project) return <Fault error={error} />;

  const { title, requester, agent, createdAt, conversationId, messageId, progress, tasks } = project;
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
          href={places.job(messageId)}
          aria-label="Its transcript"
          title="Its transcript"
        >
          <Icon name="runtimes" />
        </a>
        <a
          class="button quiet square"
          href={places.message(conversationId, messageId)}
          aria-label="Its conversation"
          title="Its conversation"
        >
          <Icon name="conversations" />
        </a>
      </DetailHeader>
      <Sheet label={title}>
        {title.length > headerChars && <p class="text whole-title">{title}</p>}
        <ProjectStanding project={project} />
        {project.refused.length > 0 && (
          <Panel title="Refused">
            <p class="text">{describeRefusals(project.refused)}</p>
          </Panel>
        )}
        {project.state === 'stopped' ? <Receipt project={project} /> : <Commits project={project} />}
        {tasks.length > 0 && (
          <Panel title="Tasks" aside={<span class="hint">{describeProgress(progress)}</span>}>
            <TaskTree tasks={tasks} />
          </Panel>
        )}
      </Sheet>
    </>
  );
}
