/** For a call that may be repeated. A page on plain HTTP has no `randomUUID`. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
