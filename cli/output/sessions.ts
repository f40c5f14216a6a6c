import type { Captured, SessionStatus, SessionSummary } from '../../sdk/exec/results.js';
import { describeEnd } from '../../shared/words/command-end.js';
import { counted, localTime, table } from './format.js';
import type { Output } from './output.js';

export function describeStatus(status: SessionStatus): string {
  return status.status === 'running' ? 'is running' : describeEnd(status);
}

export function describeSessions(sessions: SessionSummary[], tm: string): string {
  if (sessions.length === 0) return `No sessions. To start one: ${tm} exec --background -- COMMAND`;
  return table([
    ['ID', 'NAME', 'STARTED', 'STATE'],
    ...sessions.map((session) => [
      session.sessionId,
      session.name,
      localTime(session.startedAt, { seconds: true }),
      session.status === 'running' ? 'running' : describeEnd(session),
    ]),
  ]);
}

/** A pipe gets the output exactly. A terminal is spared the sequences that were meant for another one. */
export async function printCaptured(output: Output, result: Captured): Promise<void> {
  if (result.dropped) output.hint(`${counted(result.dropped, 'earlier character')} not kept.`);
  if (output.mode !== 'text' || process.stdout.isTTY) await output.result(result, () => result.output);
  else await new Promise((resolve) => process.stdout.write(result.output, resolve));
}
