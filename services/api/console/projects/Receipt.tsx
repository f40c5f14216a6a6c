import { describeSpend, writeReceipt } from '../../../../shared/plans/receipt.js';
import type { Project } from '../../../../shared/contract/schemas/projects.js';
import { figure } from '../format.js';
import { Figures } from '../parts/Figures.js';
import { Panel } from '../parts/Panel.js';
import { Commits } from './Commits.js';

export function Receipt({ project }: { project: Project }) {
  const { total, done, verified, dropped, regressed = 0 } = project.progress;
  return (
    <Panel title="Receipt">
      <Figures
        of={[
          { label: 'Verified by a check', value: figure(verified), note: `of ${total}` },
          { label: 'Self-reported', value: figure(done - verified - regressed) },
          {
            label: 'Not done',
            value: figure(total - done),
            note: dropped > 0 ? `(${dropped} dropped)` : undefined,
          },
          { label: 'Turns', value: figure(project.turns) },
        ]}
      />
      <Commits project={project} />
      <p class="hint">Spend: {describeSpend(project.spend)}.</p>
      <details>
        <summary>The receipt as text</summary>
        <pre class="card text">{writeReceipt(project)}</pre>
      </details>
    </Panel>
  );
}
