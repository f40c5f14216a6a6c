/**
 * Whether something was piped or redirected in. It is not read to find out, since in a shell's
 * `while read` loop it is the loop's own. A program that starts `tm` gives it a socket, which says nothing.
 */
export function hasPipedInput(): boolean {
  // Not by `import`, which would load `fs/promises` too.
  const stdin = process.getBuiltinModule('node:fs').fstatSync(0);
  return stdin.isFIFO() || (stdin.isFile() && stdin.size > 0);
}
