import type { Command } from 'commander';
import { exitCodes } from '../../shared/contract/errors.js';
import { run } from '../framework/context.js';
import type { Finding } from '../doctor/finding.js';
import { command } from '../framework/help.js';
import { table } from '../output/format.js';

export function addDoctorCommand(program: Command): void {
  command(program, 'doctor', 'Check this machine and the server, and say what to mend', 'tm doctor').action(
    run(async ({ globals, output }) => {
      const { examine } = await import('../doctor/checks.js');
      const checks: Finding[] = [];
      for await (const finding of examine(globals)) {
        checks.push(finding);
        output.progress(`Checked: ${checks.map(({ check }) => check).join(', ')}`);
      }
      output.progress('');
      const ok = checks.every(({ status }) => status !== 'failed');
      await output.result({ ok, checks }, () =>
        table(
          checks.flatMap(({ status, check, detail, mend }) => [
            [status, check, detail],
            ...(mend ? [['', '', mend]] : []),
          ]),
        ),
      );
      if (!ok) process.exitCode = exitCodes.failed;
    }),
  );
}
