import { hasCode } from '../../../../shared/contract/errors.js';
import { excerptOf } from '../conversations/rooms.js';
import { useLive } from '../data/use-live.js';
import type { Fleet } from '../data/use-overview.js';
import { useProgress } from '../data/use-progress.js';
import { useViewer } from '../data/viewer.js';
import { moment } from '../format.js';
import { DetailHeader } from '../parts/DetailHeader.js';
import { Fault } from '../parts/Fault.js';
import { Gone } from '../parts/Gone.js';
import { Icon } from '../parts/Icon.js';
import { Page } from '../parts/Page.js';
import { RequestCard } from '../parts/RequestCard.js';
import { Sheet } from '../parts/Sheet.js';
import { places } from '../route.js';
import { Attempts } from './Attempts.js';
import { JobFigures } from './JobFigures.js';
import { JobOutput } from './JobOutput.js';
import { JobStanding, QuestionStanding } from './JobStanding.js';
import { useWork } from './use-work.js';

interface Props {
  messageId: string;
  runtimeId?: string;
  fleet?: Fleet;
}

export function JobPage({ messageId, runtimeId, fleet }: Props) {
  const viewer = useViewer();
  const { value: work, error } = useWork(messageId, runtimeId);
  const progress = useProgress(messageId);
  const { value: requests } = useLive(() => viewer.call('requests.list', { about: messageId }), [messageId]);
  if (hasCode(error, 'invalid_request')) return <Gone view="home" />;
  if (!work) return <Fault error={error} />;
  const { job, otherJobs, message, question } = work;
  if (!job && !question && !progress.value) return progress.error === undefined ? null : <Gone view="home" />;

  const sender = (job ?? message)?.sender;
  const inRoom = message && places.message(message.conversationId, messageId);
  const subtitle = sender && (
    <>
      <bdi>{sender.name}</bdi> asked{' '}
      {job && (
        <a href={places.runtime(job.runtime.id)}>
          <bdi>{job.agent.name}</bdi>
        </a>
      )}
      {message && ` · ${moment(message.createdAt)}`}
    </>
  );
  return (
    <Page>
      <DetailHeader
        up={job ? places.runtime(job.runtime.id) : (inRoom ?? places.home())}
        title={(message && excerptOf(message)) || 'A job'}
        subtitle={subtitle}
      >
        {job?.projectId && message && (
          <a class="button" href={places.project(job.projectId)}>
            <Icon name="projects" /> <span class="wide">Its project</span>
          </a>
        )}
        {inRoom && (
          <a class="button" href={inRoom}>
            <Icon name="conversations" /> <span class="wide">Its message</span>
          </a>
        )}
      </DetailHeader>
      <Sheet label="The job">
        {job && (
          <JobStanding
            job={job}
            isQuestion={!!question}
            runtime={fleet?.runtimes.find(({ id }) => id === job.runtime.id)}
          />
        )}
        {!job && question && <QuestionStanding question={question} />}
        {requests?.map((request) => (
          <RequestCard key={request.messageId} request={request} />
        ))}
        {otherJobs.length > 0 && (
          <p class="actions hint">
            Also taken by
            {otherJobs.map(({ agent, runtime }) => (
              <a key={runtime.id} class="button inline" href={places.job(messageId, runtime.id)}>
                <span class="clipped">{`${agent.name}/${runtime.name}`}</span>
              </a>
            ))}
          </p>
        )}
        {job && job.calls > 0 && <JobFigures job={job} />}
        {job && job.attempts.length > 0 && <Attempts job={job} />}
        <JobOutput
          messageId={messageId}
          runtimeId={job?.runtime.id ?? runtimeId}
          work={work}
          progress={progress}
        />
      </Sheet>
    </Page>
  );
}
