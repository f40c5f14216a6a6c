import type { ProjectSummary } from '../../../../shared/contract/schemas/projects.js';
import type { Live } from '../data/use-live.js';
import { Command } from '../parts/Command.js';
import { Fault } from '../parts/Fault.js';
import { Guide } from '../parts/Guide.js';
import { Split } from '../parts/Split.js';
import { ProjectDetail } from './ProjectDetail.js';
import { ProjectRow } from './ProjectRow.js';

export function Projects({
  id,
  projects: { value, error },
}: {
  id?: string;
  projects: Live<ProjectSummary[]>;
}) {
  if (!value) return <Fault error={error} />;
  if (value.length === 0 && !id) {
    return (
      <Guide icon="projects" title="Hand an agent a project">
        <p>
          Work that is too large for one reply gets a plan, evidence for each task, and a receipt. The agent's
          policy needs <code>core_loop.executor_enabled</code>.
        </p>
        <Command>tm projects open NUMBER 'Build a changelog tool'</Command>
      </Guide>
    );
  }
  const projects = value.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt));
  const list = (
    <>
      <h2>Projects</h2>
      <ul aria-label="Projects">
        {projects.map((project) => (
          <ProjectRow key={project.id} project={project} open={project.id === id} />
        ))}
      </ul>
    </>
  );
  return (
    <Split view="projects" id={id} firstId={projects[0]?.id} list={list}>
      {id && <ProjectDetail key={id} id={id} />}
    </Split>
  );
}
