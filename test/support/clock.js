/** The SQL that sets the product's clock in one database off the real one. The machine's own is never touched. */
export function shiftClock(byMs) {
  const shift = `interval '${byMs} ms'`;
  return `
    CREATE OR REPLACE FUNCTION tm_now() RETURNS timestamptz LANGUAGE sql VOLATILE AS $$SELECT clock_timestamp() + ${shift}$$;
    CREATE OR REPLACE FUNCTION pgboss.job_now() RETURNS timestamptz LANGUAGE sql STABLE AS $$SELECT now() + ${shift}$$`;
}
