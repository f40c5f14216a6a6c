// Checks the rules of .dependency-cruiser.js, and that no files or folders import each other in a circle,
// be it only for types.
import { cruise, format } from 'dependency-cruiser';
import config from '../.dependency-cruiser.js';
import { findFolderCycles } from './boundaries/folder-cycles.js';

const options = { ...config.options, validate: true, ruleSet: config };
const { output: graph } = await cruise(
  ['cli', 'sdk', 'services', 'shared'],
  options,
  config.options.enhancedResolveOptions,
);
const { output: report, exitCode: violations } = await format(graph, { outputType: 'err' });
console.log(report.trim());

const imports = graph.modules.flatMap(({ source, dependencies }) =>
  dependencies
    .filter(({ dependencyTypes }) => dependencyTypes.includes('local'))
    .map(({ resolved }) => [source, resolved]),
);
const cycles = findFolderCycles(imports);
for (const [from, to] of cycles) console.log(`error no-cycles: ${from} → ${to}`);
process.exitCode = violations + cycles.length > 0 ? 1 : 0;
