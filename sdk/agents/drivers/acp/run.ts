import type { Run } from '../../stream/driver.js';
import type { AcpRequest } from './session.js';

export const acpStartMs = 60_000;

/** The ACP SDK is large, so it is loaded only when a job needs it. */
export async function acpRun(program: Run['program'], request: Omit<AcpRequest, 'cwd'>): Promise<Run> {
  const { driveAcp } = await import('./session.js');
  const drive: Run['drive'] = (link) => driveAcp(link, { ...request, cwd: program.cwd });
  return { program, drive, expected: 'ending its ACP turn' };
}
