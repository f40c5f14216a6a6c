/** How a command ended, in words that follow its name. */
export function describeEnd(exit: {
  exitCode: number | null;
  signal?: string;
  reason?: 'timeout' | 'killed';
}): string {
  if (exit.reason === 'timeout') return 'ran out of time and was killed';
  if (exit.reason === 'killed') return 'was killed';
  return exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.exitCode}`;
}
