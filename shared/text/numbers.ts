/** In much of the world, 500.000 is half a million. */
export function doubtAboutNumber(typed: string): string | undefined {
  if (!/^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(typed)) return undefined;
  const asDecimal = typed.endsWith('0') ? String(Number(typed)) : `${typed}0`;
  return `${typed} can be read in two ways. Write ${typed.replace('.', '')} or ${asDecimal}`;
}
