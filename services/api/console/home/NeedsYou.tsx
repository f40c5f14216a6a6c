import type { Contact } from '../../../../shared/contract/schemas/identities.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { ProjectSummary } from '../../../../shared/contract/schemas/projects.js';
import type { Runtime } from '../../../../shared/contract/schemas/runtimes.js';
import { counted } from '../../../../shared/text/text.js';
import { excerptOf, kindNames } from '../conversations/rooms.js';
import { figure, moment, spaced } from '../format.js';
import { Action } from '../parts/Action.js';
import { Entry } from '../parts/Entry.js';
import { Icon } from '../parts/Icon.js';
import { Panel } from '../parts/Panel.js';
import { RequestCard } from '../parts/RequestCard.js';
import { places } from '../route.js';
import { useRuntimeName } from '../runtimes/runtime-name.js';
import { LatestDeadLetters } from './LatestDeadLetters.js';
import type { Needs } from './needs.js';

/** Requests come first, since an agent stands still for each. `isWhole` is false if a part could not be read. */
export function NeedsYou({ needs, isWhole }: { needs: Needs; isWhole: boolean }) {
  const { requests, questions, plans, paused, failing, strangers, count } = needs;
  return (
    <Panel title="Needs you" aside={count > 0 && <span class="hint">{figure(count)} waiting</span>}>
      {count === 0 && isWhole && (
        <p class="card all-clear">
          <span class="sign tone-good">
            <Icon name="check" />
          </span>
          Nothing needs you now.
        </p>
      )}
      {requests.map((request) => (
        <RequestCard key={request.messageId} request={request}>
          <a class="button inline" href={places.job(request.about.messageId)}>
            See its work so far
          </a>
        </RequestCard>
      ))}
      {count > requests.length && (
        <ul class="card entries">
          {plans.map((plan) => (
            <Plan key={plan.id} {...plan} />
          ))}
          {questions.map((message) => (
            <Question key={message.messageId} message={message} />
          ))}
          {paused.map((runtime) => (
            <Pause key={runtime.id} runtime={runtime} />
          ))}
          {failing.map((runtime) => (
            <LatestDeadLetters key={`dead ${runtime.id}`} runtime={runtime} />
          ))}
          {strangers.map((contact) => (
            <Stranger key={contact.id} {...contact} />
          ))}
        </ul>
      )}
    </Panel>
  );
}

function Plan({ id, title, agent, progress, updatedAt }: ProjectSummary) {
  const review = (
    <a class="button" href={places.project(id)} aria-label="Review the plan">
      Review
    </a>
  );
  return (
    <Entry icon="projects" tone="waiting" actions={review}>
      <strong class="clipped">{title}</strong>
      <span class="hint">
        <bdi>{agent.name}</bdi> plans {counted(progress.total, 'task')} · {moment(updatedAt)}
      </span>
    </Entry>
  );
}

function Question({ message }: { message: Message }) {
  const { conversationId, messageId, sender, createdAt } = message;
  const answer = (
    <a class="button" href={places.message(conversationId, messageId)}>
      Answer
    </a>
  );
  return (
    <Entry icon="conversations" tone="busy" actions={answer}>
      <strong class="clipped">{excerptOf(message)}</strong>
      <span class="hint">
        <bdi>{sender.name}</bdi> asks you · {moment(createdAt)}
      </span>
    </Entry>
  );
}

function Pause({ runtime }: { runtime: Runtime }) {
  const { id, jobs, pauseNote } = runtime;
  const resume = (
    <Action call="runtimes.resume" input={{ runtime: id }}>
      <Icon name="play" /> Resume
    </Action>
  );
  return (
    <Entry icon="pause" tone="waiting" actions={resume} error={pauseNote}>
      <a class="clipped title" href={places.runtime(id)}>
        <bdi>{useRuntimeName(runtime)}</bdi> is paused
      </a>
      <span class="hint">
        {jobs.queued > 0 ? `${counted(jobs.queued, 'job')} queued` : 'Nothing is queued'}
      </span>
    </Entry>
  );
}

function Stranger({ id: identity, name, number, kind }: Contact) {
  const actions = (
    <>
      <Action call="contacts.change" input={{ identity, action: 'accept' }}>
        Accept
      </Action>
      <Action call="contacts.change" input={{ identity, action: 'reject' }} look="quiet">
        Reject
      </Action>
    </>
  );
  return (
    <Entry icon="plus" tone="neutral" actions={actions}>
      <strong class="clipped">{name}</strong>
      <span class="hint">
        {kindNames[kind]} <span class="number">{spaced(number)}</span> asks to be your contact
      </span>
    </Entry>
  );
}
