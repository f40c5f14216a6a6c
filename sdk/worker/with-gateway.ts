import type { Wrapper } from './wrapper.js';

/** Gives a handler that asks other agents a `tm` of its own, unless the sandbox has. */
export const withGateway: Wrapper = async (attempt, next) => {
  const { client, job, needsTm } = attempt;
  if (!client || !needsTm || job.tm) return next(attempt);
  const { openGateway } = await import('../gateway/open.js');
  const { tm, close } = await openGateway(client.connection, job.chain);
  return next({ ...attempt, job: { ...job, tm } }).finally(close);
};
