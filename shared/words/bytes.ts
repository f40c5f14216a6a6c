const units = ['kB', 'MB', 'GB', 'TB'];

/** In powers of 1,000, to three digits. */
export function describeBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(rounded) / 3), units.length);
  return power >= 1
    ? `${Number((rounded / 1000 ** power).toPrecision(3))} ${units[power - 1]}`
    : `${bytes} B`;
}
