import type { UsageReport, UsageSums } from '../../shared/contract/schemas/owners.js';
import { dollars } from '../../shared/words/cost.js';
import { counted, lines, named, table } from './format.js';

type Row = UsageReport['rows'][number];

const [widestBar, narrowestBar] = [40, 8];

const moneyOf = ({ reportedUsd, estimatedUsd, reservedUsd }: UsageSums) => [
  reportedUsd,
  estimatedUsd,
  reservedUsd,
];
const sumOf = (parts: number[]) => parts.reduce((sum, part) => sum + part, 0);

/** With the width of a terminal, it has a bar chart. */
export function describeUsage({ since, by, rows, total }: UsageReport, columns?: number): string {
  if (total.calls === 0) return `No calls since ${since} (UTC).`;
  const cells = (sums: UsageSums) => [
    ...[sums.calls, sums.inputTokens + sums.outputTokens].map((count) => count.toLocaleString('en')),
    ...moneyOf(sums).map((amount) => (amount > 0 ? dollars(amount) : '-')),
  ];
  const figures = [
    [by.toUpperCase(), 'CALLS', 'TOKENS', 'REPORTED', 'ESTIMATED', 'RESERVED'],
    ...rows.map((row) => [labelOf(row), ...cells(row)]),
    ['Total', ...cells(total)],
  ];
  return lines(
    `Since ${since} (UTC)`,
    table(figures),
    total.unpriced > 0 &&
      `\nThe cost of ${counted(total.unpriced, 'call')} is not known. Only what is reserved for them is shown.`,
    columns !== undefined && `\n${chart(rows, total, columns || 80)}`,
  );
}

function labelOf({ day, agent, sender }: Row): string {
  return day ?? agent?.name ?? (sender ? named(sender) : 'Others');
}

/** Of dollars, or of calls where nothing has a price. */
function chart(rows: Row[], total: UsageSums, columns: number): string {
  const hasMoney = sumOf(moneyOf(total)) > 0;
  const partsOf = (row: Row) => (hasMoney ? moneyOf(row) : [row.calls]);
  const most = Math.max(...rows.map((row) => sumOf(partsOf(row))));
  const labelWidth = Math.max(...rows.map((row) => labelOf(row).length));
  const width = Math.max(narrowestBar, Math.min(widestBar, columns - labelWidth - 3));
  const barOf = (parts: number[]) => {
    // Each part ends where the sum so far does, so that rounding never lengthens the whole.
    const endOf = (count: number) => Math.ceil((sumOf(parts.slice(0, count)) / most) * width);
    return [...'█▒░'].map((shade, index) => shade.repeat(endOf(index + 1) - endOf(index))).join('');
  };
  const legend = hasMoney ? '█ reported  ▒ estimated  ░ reserved' : '█ calls';
  return lines(table(rows.map((row) => [labelOf(row), barOf(partsOf(row))])), '', legend);
}
