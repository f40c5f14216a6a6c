import { stopMeanings } from '../../../../shared/plans/receipt.js';
import { isResumable } from '../../../../shared/plans/standing.js';
import { counted } from '../../../../shared/text/text.js';
import type { Project } from '../../../../shared/contract/schemas/projects.js';
import { useViewer } from '../data/viewer.js';
import { Action } from '../parts/Action.js';
import { Callout } from '../parts/Callout.js';
import { Trace } from '../parts/Trace.js';
import { Approval } from './Approval.js';
import { statusOf } from './status.js';

/** Where the project stands, with the decisions that are the viewer's to make. */
export function ProjectStanding({ project }: { project: Project }) {
  const { me } = useViewer();
  const { state, stopReason, requester, agent, tasks, version } = project;
  const { tone, label } = statusOf(project);
  const input = { project: project.id };
  const isParty = me.id === requester.id || me.id === agent.id;
  const cancel = isParty && (
    <Action call="projects.cancel" input={input} confirm="Cancel this project for good?">
      Cancel project
    </Action>
  );

  switch (state) {
    case 'planning':
      return <Callout tone={tone} title="Waiting for the agent's plan" actions={cancel} />;
    case 'awaiting_approval':
      if (me.id === requester.id) return <Approval project={project} />;
      return (
        <Callout tone={tone} title={`Waiting for ${requester.name} to approve`}>
          <p>
            Version {version}, with {counted(tasks.length, 'task')}. Nothing runs until it is approved.
          </p>
        </Callout>
      );
    case 'active': {
      const current = tasks.find(({ status }) => status === 'in_progress');
      return (
        <Callout
          tone={tone}
          title={current ? `Working on task ${current.position}` : 'Waiting for its next turn'}
          actions={cancel}
        >
          <p>{counted(project.turns, 'turn')} taken so far.</p>
        </Callout>
      );
    }
    case 'rejected':
      return <Callout tone={tone} title="The plan was rejected" />;
    case 'unplanned':
      return (
        <Callout tone={tone} title="The agent gave no usable plan">
          <Trace text={project.planFailure ?? ''} />
        </Callout>
      );
    case 'stopped': {
      const resumable = isParty && isResumable(project);
      const actions = resumable && (
        <>
          <Action call="projects.resume" input={input} look="primary">
            Resume
          </Action>
          {cancel}
        </>
      );
      return (
        <Callout
          tone={tone}
          title={stopReason ? `${label}: ${stopMeanings[stopReason]}` : label}
          actions={actions}
        >
          {resumable && stopReason === 'regressed' && (
            <p>
              Add a task that mends it with <code>tm tasks add</code>, then resume.
            </p>
          )}
          {resumable && stopReason === 'blocked' && (
            <p>
              Change what they depend on with <code>tm tasks update</code>, then resume.
            </p>
          )}
        </Callout>
      );
    }
  }
}
