// Small pieces of text for people.
import { stripControls } from '../../shared/text/text.js';

export { counted, quoted } from '../../shared/text/text.js';

type Cell = string | number | null | undefined;

export function oneLine(text: string): string {
  return stripControls(text).replace(/\s*[\n\t]\s*/g, ' ');
}

/** Columns padded to their widest cell. The first row may be a heading. */
export function table(rows: Cell[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell ?? ''))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Joins the lines that there are. */
export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter((part) => typeof part === 'string').join('\n');
}

export function indented(text: string, by = '  '): string {
  return text.replace(/\n$/, '').replace(/^/gm, by);
}

export function named({ name, number }: { name: string; number: string }): string {
  return `${name} (${number})`;
}

/** In this machine's zone, to the minute or the second. */
export function localTime(time: string | Date, { seconds = false } = {}): string {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted
    .toISOString()
    .slice(0, seconds ? 19 : 16)
    .replace('T', ' ');
}

/** A length of time: 2.4 s, or 3 min 05 s. */
export function describeSpan(ms: number, { whole = false } = {}): string {
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${whole || seconds >= 10 ? seconds : (ms / 1000).toFixed(1)} s`;
  const [units, parts, names] =
    seconds < 3600
      ? [seconds / 60, seconds % 60, ['min', 's']]
      : [seconds / 3600, (seconds / 60) % 60, ['h', 'min']];
  return `${Math.floor(units)} ${names[0]} ${String(Math.floor(parts)).padStart(2, '0')} ${names[1]}`;
}
