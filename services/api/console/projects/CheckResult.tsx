import type { CheckRun } from '../../../../shared/contract/schemas/plans.js';
import { describeFailedCheck } from '../../../../shared/words/checks.js';
import { figure } from '../format.js';

function verdictOf(run: CheckRun): string {
  const { exitCode, timedOut, tampered } = run;
  if (tampered) return describeFailedCheck(run);
  if (timedOut) return 'timed out';
  if (exitCode === null) return 'did not finish';
  return exitCode === 0 ? 'passed' : `failed with exit code ${exitCode}`;
}

export function CheckResult({ run }: { run: CheckRun }) {
  const { name, command, durationMs, outputSha256, tail } = run;
  return (
    <details>
      <summary>
        Check "{name}" {verdictOf(run)} ({figure(durationMs)} ms)
      </summary>
      <pre class="text record">
        {[`$ ${command}`, tail?.trimEnd(), `SHA-256 of the output: ${outputSha256}`]
          .filter(Boolean)
          .join('\n')}
      </pre>
    </details>
  );
}
