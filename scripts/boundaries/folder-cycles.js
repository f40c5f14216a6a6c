/** The two entries of one folder that an import leads from and to. */
function siblingsOf([from, to]) {
  const [one, other] = [from.split('/'), to.split('/')];
  const depth = one.findIndex((name, index) => name !== other[index]) + 1;
  return [one, other].map((names) => names.slice(0, depth).join('/'));
}

/** Of the imports, given as pairs of paths, one for each step of a circle among the files and folders of one folder. */
export function findFolderCycles(imports) {
  const steps = new Map();
  for (const pair of imports) {
    const [from, to] = siblingsOf(pair);
    steps.set(from, (steps.get(from) ?? new Map()).set(to, pair));
  }
  const leadsTo = (start, goal) => {
    const reached = new Set([start]);
    for (const entry of reached) for (const next of steps.get(entry)?.keys() ?? []) reached.add(next);
    return reached.has(goal);
  };
  return [...steps].flatMap(([from, targets]) =>
    [...targets].filter(([to]) => leadsTo(to, from)).map(([, pair]) => pair),
  );
}
