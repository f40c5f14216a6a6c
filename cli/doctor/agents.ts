import { agentNames, catalog } from '../../sdk/agents/vendors/catalog.js';
import { findInstallation } from '../../sdk/agents/vendors/installation.js';
import { findProgram } from '../../sdk/children/find-program.js';
import { type Finding, failedBy, ok } from './finding.js';

/** The coding agents on PATH. One that cannot be driven is only a warning, since no worker may be using it. */
export function* checkAgents(): Generator<Finding> {
  for (const name of agentNames.filter((name) => findProgram(name))) {
    try {
      yield ok(
        name,
        `${catalog[name].title} ${findInstallation(name).version} can be run with --agent ${name}.`,
      );
    } catch (error) {
      yield { ...failedBy(name, error), status: 'warning' };
    }
  }
}
