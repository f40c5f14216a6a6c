export interface FaultKind {
  /** What `tm doctor` calls the thing that has the fault. */
  check: string;
  /** Whether work stands still until it is mended. */
  stopsWork: boolean;
  meaning: string;
  mend: string;
}

/** Every lasting fault. The health report, `/readyz`, the metrics and `tm doctor` all name them from here. */
export const faultCatalogue = {
  database_unreachable: {
    check: 'database',
    stopsWork: true,
    meaning: 'The server cannot reach the database.',
    mend: "Start PostgreSQL, and check the server's DATABASE_URL.",
  },
  database_read_only: {
    check: 'database',
    stopsWork: true,
    meaning: 'The database is a standby, or set to read only.',
    mend: 'Promote it, or point DATABASE_URL at the primary.',
  },
  database_disk_full: {
    check: 'database',
    stopsWork: true,
    meaning: "The database's disk is full.",
    mend: 'Free space on it, or enlarge it.',
  },
  database_slow: {
    check: 'database',
    stopsWork: false,
    meaning: 'The database has lately left statements unanswered, or had no connection to spare.',
    mend: 'Look for a held lock in pg_stat_activity, and check its load and the network to it.',
  },
  no_scanner: {
    check: 'scanner',
    stopsWork: true,
    meaning: 'No scanner is running, so questions wait.',
    mend: 'Start one with "tm serve scanner".',
  },
  no_dispatcher: {
    check: 'dispatcher',
    stopsWork: true,
    meaning: 'No dispatcher is running, so questions wait.',
    mend: 'Start one with "tm serve dispatcher".',
  },
  scanner_behind: {
    check: 'scanner',
    stopsWork: false,
    meaning: 'A message has waited over a minute to be scanned.',
    mend: "Read the scanner's log. If it shows no fault, add scanners.",
  },
  dispatcher_behind: {
    check: 'dispatcher',
    stopsWork: false,
    meaning: 'A runtime has waited over a minute for the dispatcher.',
    mend: "Read the dispatcher's log. If it shows no fault, add dispatchers.",
  },
  work_failing: {
    check: 'background work',
    stopsWork: true,
    meaning: "A step of a service's own work fails each time that it is tried.",
    mend: "That service's log names the step and the cause.",
  },
  no_notifications: {
    check: 'notifications',
    stopsWork: false,
    meaning: 'Notifications do not arrive, so work goes on at the pace of the sweeps.',
    mend: 'Behind a pooler, set TM_LISTEN_DATABASE_URL to a direct connection.',
  },
} as const satisfies Record<string, FaultKind>;

export type Fault = keyof typeof faultCatalogue;

/** Like an error's, its message gives the cause and then the mend. */
export function describeFault(code: Fault): { code: Fault; message: string } {
  // A replica of a later release may have a fault that this one has never heard of.
  const kind = faultCatalogue[code] as FaultKind | undefined;
  return {
    code,
    message: kind ? `${kind.meaning} ${kind.mend}` : `A replica has the fault ${code}. Read its log.`,
  };
}
