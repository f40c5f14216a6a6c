/** The names under which a commit's diff and bundle are attached. */
export const changeFileNames = { diff: 'changes.diff', bundle: 'changes.bundle' } as const;

/** A message's files, less those that only carry its `changes`. */
export function filesBesideChanges<File extends { name: string }>(said: {
  files?: File[];
  changes?: object;
}): File[] {
  const { files = [], changes } = said;
  const carriers: string[] = changes ? Object.values(changeFileNames) : [];
  return files.filter(({ name }) => !carriers.includes(name));
}
