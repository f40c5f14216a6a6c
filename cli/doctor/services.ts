// What `tm doctor` makes of the server's health report.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../../sdk/connection/connection.js';
import { hasCode } from '../../shared/contract/errors.js';
import { type Fault, faultCatalogue } from '../../shared/contract/faults.js';
import { type Finding, answerWithinMs, briefly, failed, failedBy, ok, warning } from './finding.js';

const look = (connection: Connection) => connection.call('server.health', {}, briefly());

export const lacksDatabase = (error: unknown) =>
  hasCode(error, 'unavailable') && error.message.includes('database');

/** Never resolves. The health report gives up on a silent database sooner than any other request does. */
export function untilDatabaseIsMissed(connection: Connection): Promise<never> {
  return new Promise((_, reject) => {
    look(connection).catch((error: Error) => lacksDatabase(error) && reject(error));
  });
}

/** `where` names the services that have it. */
export function findingOf(fault: Fault, where: string[] = []): Finding {
  const { check, stopsWork, meaning, mend } = faultCatalogue[fault];
  const detail =
    where.length > 0 && check !== where[0] ? `${meaning} Seen by: ${where.join(', ')}.` : meaning;
  return (stopsWork ? failed : warning)(check, detail, mend);
}

export async function checkServices(connection: Connection): Promise<Finding[]> {
  const found = new Map<string, { message: string; where: string[] }>();
  const note = (code: string, service: string, message = '') =>
    found.set(code, { message, where: [...new Set(found.get(code)?.where).add(service)] });
  for (const { service, silentMs, notified, faults } of await freshReport(connection)) {
    if (faults) faults.forEach(({ code, message }) => note(code, service, message));
    // A server of the first release names no faults.
    else if (silentMs === null) note(`no_${service}`, service);
    else if (!notified) note('no_notifications', service);
  }
  const faults = [...found].map(([code, { message, where }]) =>
    code in faultCatalogue ? findingOf(code as Fault, where) : failedBy('services', message),
  );
  // A database that takes no writes knows nothing of the services.
  if (found.has('database_read_only')) return faults;
  const sound = [
    ok('scanner', 'It is running.'),
    ok('dispatcher', 'It is running.'),
    ok('notifications', 'They arrive.'),
  ];
  return [...sound.filter(({ check }) => !faults.some((fault) => fault.check === check)), ...faults];
}

/** A service that has just been killed still has its row, so only a sign of life from now on counts. */
async function freshReport(connection: Connection) {
  let services = await look(connection);
  const since = performance.now();
  for (let waitedMs = 0; waitedMs < answerWithinMs;) {
    if (services.every(({ silentMs }) => silentMs === null || silentMs < waitedMs)) break;
    await sleep(200);
    waitedMs = performance.now() - since;
    services = await look(connection);
  }
  return services;
}
