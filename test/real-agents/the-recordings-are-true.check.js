// With `npm run test:agents -- --record`, this also writes the recordings that `npm test` plays.
import { delimiter } from 'node:path';
import { onPath } from '../../scripts/setup/tools.js';
import { flags, scenarios } from '../agents/scenarios.js';
import { inProject } from '../support/handlers.js';
import { agents, useMachine } from './machine.js';

describe('a recorded scenario', () => {
  const current = useMachine();

  for (const agent of agents)
    for (const [name, { steps, check }] of Object.entries(scenarios))
      // Another check runs each refusal through a whole server.
      if (name === 'work' || process.env.RECORD)
        it(`"${name}" ends with the real ${agent} as it does from its recording`, async () => {
          const machine = current();
          const recording = process.env.RECORD
            ? inProject(`test/agents/recordings/${agent}-${name}.jsonl`)
            : '/dev/null';
          const recorder = [
            process.execPath,
            inProject('test/real-agents/recorder.js'),
            recording,
            onPath(agent),
          ];
          machine.write(`../bin/${agent}`, `#!/bin/sh\nexec '${recorder.join("' '")}' "$@"\n`, 0o755);
          machine.model.script(...steps(machine.folder));
          const env = { PATH: machine.path('../bin') + delimiter + process.env.PATH };
          check(await machine.try(['--agent', agent, ...flags], { env }), agent);
        });
});
