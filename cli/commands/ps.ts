import type { Command } from 'commander';
import { hasCode } from '../../shared/contract/errors.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { lines } from '../output/format.js';
import { describeAgents, describeReaderFaults } from '../output/ps.js';

export function addPsCommand(program: Command): void {
  command(program, 'ps', 'Show what each of your agents is doing, or exactly why it waits', 'tm ps').action(
    run(showAgents),
  );
}

async function showAgents({ client, output, tm }: Context): Promise<void> {
  const [agents, runtimes, readers] = await Promise.all([
    client.agents.list(),
    client.runtimes
      .list()
      .catch((error: Error) => (hasCode(error, 'agent_required') ? [] : Promise.reject(error))),
    // Release 0.1.0 has no such route.
    client.readers
      .list()
      .catch((error: Error) => (hasCode(error, 'route_not_found') ? [] : Promise.reject(error))),
  ]);
  await output.result(runtimes, async () =>
    agents.length + runtimes.length > 0
      ? lines(
          describeAgents(agents, runtimes),
          ...describeReaderFaults(readers),
          await (await import('../up/processes.js')).describeProcesses(client.connection.server),
        )
      : `Nothing to show yet. To start an agent: ${tm} up`,
  );
}
