// What Linux says of a process.
import { readFileSync } from 'node:fs';

const msPerTick = 10;

/** Processor time so far, with that of its children, living and dead. */
export function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  const own = fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * msPerTick, 0);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  try {
    return children.reduce((sum, child) => sum + cpuMs(child), own);
  } catch (error) {
    if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error;
    // A child has just ended, and its time has moved to its parent.
    return cpuMs(pid);
  }
}

/** One field of a process's status file, or of a copy of it. */
export function megabytesIn(statusFile, field) {
  return (new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(statusFile, 'utf8'))[1] * 1024) / 1e6;
}

export const residentMegabytes = (pid) => megabytesIn(`/proc/${pid}/status`, 'VmRSS');

/** The most memory that has ever been resident. */
export const peakMegabytes = (pid) => megabytesIn(`/proc/${pid}/status`, 'VmHWM');

export const services = ['api', 'scanner', 'dispatcher'];

export const pidOf = (server, service) => server.replicas(service)[0].child.pid;

export async function postgresPid(server) {
  const [{ file }] = await server.sql(`SELECT pg_read_file('postmaster.pid') AS file`);
  return parseInt(file);
}
