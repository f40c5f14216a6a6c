const source = '^(cli|sdk|services|shared)/';
// What clients and the server both use. It knows no database.
const bothSides = 'shared/(contract|text|plans|words|async|installation)/';
const serverSide = `^(services/|(?!${bothSides})shared/)`;
// The commands that work on the server's machine.
const serverCommands = '^cli/server/';
// The console is bundled by the build, for a browser.
const page = '^services/api/console/';
const needsZod = '^shared/contract/(schemas/|endpoints|validate)';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('every-import-resolves', {}, { couldNotResolve: true }),
    rule(
      'no-development-dependency',
      { pathNot: page },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: '/@types/' },
    ),
    rule(
      'contract-stands-alone',
      { path: '^shared/contract/' },
      { path: source, pathNot: '^shared/(contract|text)/' },
    ),
    rule('both-sides-import-no-server-code', { path: `^${bothSides}` }, { path: serverSide }),
    rule('shared-imports-no-layer-above', { path: '^shared/' }, { path: '^(cli|sdk|services)/' }),
    rule(
      'services-import-only-shared',
      { path: '^services/([^/]+)/' },
      { path: '^(cli|sdk|services)/', pathNot: '^services/$1/' },
    ),
    rule(
      'console-imports-no-server-code',
      { path: page },
      { path: source, pathNot: [page, `^${bothSides}`] },
    ),
    rule(
      'console-takes-only-types-from-schemas',
      { path: page },
      { path: needsZod, dependencyTypesNot: ['type-only'] },
    ),
    rule('nothing-imports-the-console', { pathNot: page }, { path: page }),
    rule('sdk-imports-no-server-code', { path: '^sdk/' }, { path: ['^cli/', serverSide] }),
    rule(
      'only-server-commands-reach-the-server',
      { path: '^cli/', pathNot: serverCommands },
      { path: serverSide },
    ),
    rule(
      'the-job-core-knows-no-kind',
      { path: '^(shared|services/api)/jobs/' },
      { path: '^shared/(job-kinds|projects|plans)/' },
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
