import { encode } from 'uqr';

/** The margin that the standard asks for. */
const quietModules = 4;
const [blackOnWhite, plain] = ['\u001b[38;5;16;48;5;231m', '\u001b[0m'];

/**
 * Two modules to a character. A camera wants dark on light, so with `inColour` both are set. Without,
 * the light modules are drawn, which is right on a dark screen.
 */
export function drawQrCode(text: string, inColour: boolean): string {
  const { data: isDark, size } = encode(text, { border: quietModules });
  const isDrawn = (row: number, column: number) => (isDark[row]?.[column] ?? false) === inColour;
  const lines = Array.from({ length: Math.ceil(size / 2) }, (_, line) =>
    Array.from({ length: size }, (_, column) =>
      ' ▀▄█'.charAt(Number(isDrawn(2 * line, column)) + 2 * Number(isDrawn(2 * line + 1, column))),
    ).join(''),
  );
  return lines.map((line) => (inColour ? blackOnWhite + line + plain : line)).join('\n');
}
