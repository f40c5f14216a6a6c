import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PersonRequest } from '../../../../shared/contract/schemas/requests.js';
import { quote } from '../../../../shared/text/text.js';
import { visibleLine } from '../../../../shared/text/visible.js';
import { showAction } from '../../../../shared/words/requests.js';
import { useViewer } from '../data/viewer.js';
import { moment, spaced } from '../format.js';
import { Badge, type Tone } from './Badge.js';
import { Markdown } from './Markdown.js';
import { RequestAnswer } from './RequestAnswer.js';
import { RequestedAction } from './RequestedAction.js';

interface Props {
  request: PersonRequest;
  /** Links, which stand at its foot. */
  children?: ComponentChildren;
}

/** What a running agent asks of a person, and the way to answer it. */
export function RequestCard({ request, children }: Props) {
  const viewer = useViewer();
  const { messageId, agent, action, about, state, answer } = request;
  const shown = useMemo(() => action && showAction(action), [messageId, !action]);
  const [tone, standing] = standingOf(request);
  const isForAnother = about.from.id !== viewer.me.id && about.from.id !== agent.id;
  return (
    <div
      class={`request-card card ${state}`}
      role="group"
      tabIndex={-1}
      aria-label={shown ? 'Permission request' : 'Question from an agent'}
    >
      <div class="line">
        <strong>
          <bdi>{visibleLine(agent.name)}</bdi> asks{shown && ` to ${shown.wish}`}
        </strong>
        <Badge tone={tone}>{standing}</Badge>
      </div>
      {about.hook && (
        <p class="hint">
          It is working for the webhook <bdi>{visibleLine(about.hook)}</bdi>.
        </p>
      )}
      {isForAnother && !about.hook && (
        <p class="hint">
          It is working for <bdi>{visibleLine(about.from.name)}</bdi> ({spaced(about.from.number)}).
        </p>
      )}
      {shown ? <RequestedAction shown={shown} /> : <Markdown text={request.text} />}
      {state === 'waiting' && viewer.may('requests.answer') && (
        <RequestAnswer key={messageId} request={request} always={shown?.always} />
      )}
      {answer?.by && (
        <p class="hint text">
          <bdi>{answer.by.id === viewer.me.id ? 'You' : quote(answer.by.name)}</bdi> answered:{' '}
          {quote([answer.choice, answer.text].filter(Boolean).join(': '))}
        </p>
      )}
      {(state === 'waiting' || children) && (
        <p class="actions hint">
          {state === 'waiting' && (
            <span>
              {shown ? 'Denied if not answered by' : 'Open until'} {moment(request.expiresAt)}
            </span>
          )}
          {children}
        </p>
      )}
    </div>
  );
}

function standingOf({ kind, state, answer }: PersonRequest): [Tone, string] {
  if (state === 'waiting') return ['waiting', 'Needs you'];
  if (state === 'cancelled') return ['neutral', 'Withdrawn'];
  if (state === 'expired') return ['neutral', kind === 'permission' ? 'Expired, so denied' : 'Expired'];
  if (kind === 'question') return ['good', 'Answered'];
  return answer?.choice === 'deny' ? ['bad', 'Denied'] : ['good', 'Allowed'];
}
