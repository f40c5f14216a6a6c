const source = '^(cli|sdk|services|shared)/';
const serverSide = '^(services/|shared/(?!contract/))';
// The commands that work on the server's machine.
const serverCommands = '^cli/server/';
// The console is bundled by the build, for a browser.
const page = '^services/api/console/';
const needsZod = '^shared/contract/(schemas/|endpoints|validate)';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('every-import-resolves', {}, { couldNotResolve: true }),
    rule(
      'no-development-dependency',
      { pathNot: page },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: '/@types/' },
    ),
    rule(
      'contract-stands-alone',
      { path: '^shared/contract/' },
      { path: source, pathNot: '^shared/contract/' },
    ),
    rule('shared-imports-no-layer-above', { path: '^shared/' }, { path: '^(cli|sdk|services)/' }),
    rule(
      'services-import-only-shared',
      { path: '^services/([^/]+)/' },
      { path: '^(cli|sdk|services)/', pathNot: '^services/$1/' },
    ),
    rule(
      'console-imports-only-the-contract',
      { path: page },
      { path: source, pathNot: [page, '^shared/contract/'] },
    ),
    rule(
      'console-takes-only-types-from-schemas',
      { path: page },
      { path: needsZod, dependencyTypesNot: ['type-only'] },
    ),
    rule('nothing-imports-the-console', { pathNot: page }, { path: page }),
    rule('sdk-imports-only-the-contract', { path: '^sdk/' }, { path: ['^cli/', serverSide] }),
    rule(
      'only-server-commands-reach-the-server',
      { path: '^cli/', pathNot: serverCommands },
      { path: serverSide },
    ),
    rule('only-the-queue-imports-pg-boss', { pathNot: '^shared/queue/' }, { path: 'node_modules/pg-boss/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    preserveSymlinks: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
