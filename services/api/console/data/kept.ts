// What the page keeps for an identity through a reload of its tab.

const prefixOf = (identityId: string) => `terminal-message.kept.${identityId}.`;

export function readKept<Value>(identityId: string, name: string): Value | undefined {
  return (
    (JSON.parse(sessionStorage.getItem(prefixOf(identityId) + name) ?? 'null') as Value | null) ?? undefined
  );
}

export function keep(identityId: string, name: string, value: object | string | undefined): void {
  const key = prefixOf(identityId) + name;
  // First, so that a value with no room leaves no older one in its place.
  sessionStorage.removeItem(key);
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The storage is full, and the page still has it.
  }
}

export function forgetKept(identityId: string): void {
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(prefixOf(identityId))) sessionStorage.removeItem(key);
}
