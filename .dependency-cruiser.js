const source = '^(cli|sdk|services|shared)/';
const serverSide = '^(services/|shared/(?!contract/))';
// The commands that work on the server's machine.
const serverCommands = '^cli/server/';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('every-import-resolves', {}, { couldNotResolve: true }),
    rule(
      'no-development-dependency',
      {},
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
