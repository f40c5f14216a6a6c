import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Project } from '../../../../shared/contract/schemas/projects.js';
import { counted } from '../../../../shared/text/text.js';
import { stored } from '../data/stored.js';
import { Action } from '../parts/Action.js';
import { Callout } from '../parts/Callout.js';
import { type ReadPlan, type TaskChange, changesSince } from './plan-changes.js';

/** The requester's decision. Only the version that they have been shown can be approved. */
export function Approval({ project }: { project: Project }) {
  const { id, version, tasks } = project;
  const memory = useMemo(() => stored<ReadPlan>('sessionStorage', `read-plan.${id}`), [id]);
  const [read, setRead] = useState(() => memory.read() ?? { version, tasks });
  useLayoutEffect(() => memory.write(read), [read]);

  const changes = changesSince(read, project);
  const reject = (
    <Action call="projects.reject" input={{ project: id }} confirm="Reject this plan? That ends the project.">
      Reject
    </Action>
  );
  if (changes.length > 0) {
    return (
      <Callout tone="bad" title="The plan has changed since you opened it">
        <p>
          You opened version {read.version}. This is what differs in version {version}:
        </p>
        <ul class="plan-changes" aria-label="Changes to the plan">
          {changes.map((change) => (
            <Change key={change.position} {...change} />
          ))}
        </ul>
        <div class="actions">
          <button
            class="button"
            data-action={`read ${id} ${version}`}
            onClick={() => setRead({ version, tasks })}
          >
            I have read the changes
          </button>
          {reject}
        </div>
      </Callout>
    );
  }
  const actions = (
    <>
      <Action call="projects.approve" input={{ project: id, version }} look="primary">
        Approve plan
      </Action>
      {reject}
    </>
  );
  return (
    <Callout tone="waiting" title="This plan needs your approval" actions={actions}>
      <p>
        Version {version}, with {counted(tasks.length, 'task')}. Nothing runs until it is approved.
      </p>
    </Callout>
  );
}

function Change({ position, verb, fields }: TaskChange) {
  return (
    <li class="card">
      <b>
        Task {position} was {verb}
      </b>
      {fields.map(({ name, before, after }) => (
        <p key={name} class="text">
          <span class="hint">{name}</span> {before !== undefined && <del>{before}</del>} <ins>{after}</ins>
        </p>
      ))}
    </li>
  );
}
