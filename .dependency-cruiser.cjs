// Imports go one way: host → actors → machines.
module.exports = {
  forbidden: [
    {
      name: 'machines-are-pure',
      severity: 'error',
      from: { path: '^src/machines' },
      to: { pathNot: ['^src/machines', 'node_modules/(xstate|zod)/'] },
    },
    {
      name: 'actors-know-nothing-of-dsh',
      severity: 'error',
      from: { path: '^src/actors' },
      to: { path: ['^src/host', '@deepseek-ai'] },
    },
    {
      name: 'the-page-takes-only-types-from-the-contract',
      severity: 'error',
      from: { path: '^src/ui' },
      to: { path: '^src/(host|actors|machines)', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'the-page-knows-only-the-contract',
      severity: 'error',
      from: { path: '^src/ui' },
      to: { path: '^src/(host|actors|machines)', pathNot: '^src/host/web/contract.ts' },
    },
    {
      name: 'the-server-knows-no-page',
      severity: 'error',
      from: { path: '^src/(host|actors)' },
      to: { path: '^src/ui' },
    },
    {
      name: 'source-stands-alone',
      severity: 'error',
      from: { path: '^src' },
      to: { path: '^(test|bench|scripts|examples)/' },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'imports-resolve', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
}
