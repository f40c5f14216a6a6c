/**
 * The SQL for the different values of a column that leads an index, as `value`. It goes from each to
 * the next by one search, where DISTINCT would read every row.
 */
export function distinctValues(table: string, column: string, condition = 'true'): string {
  const first = (bound: string) =>
    `(SELECT ${column} FROM ${table} WHERE ${condition} AND ${bound} ORDER BY ${column} LIMIT 1)`;
  return `(
    WITH RECURSIVE found (value) AS (
      SELECT ${first('true')} UNION ALL SELECT ${first(`${column} > value`)} FROM found WHERE value IS NOT NULL)
    SELECT value FROM found WHERE value IS NOT NULL)`;
}
