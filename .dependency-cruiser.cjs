// Imports go one way: host → actors → machines. Within machines and actors, a folder may import only those after it.
const order = {
  'src/machines': [
    'research',
    'arena',
    'compare',
    'turn',
    'judge',
    'selection',
    'session',
    'shell',
    'measuring',
    'lifecycle',
    'base',
  ],
  'src/actors': [
    'runs',
    'workflows',
    'turn',
    'work',
    'runtime',
    'judge',
    'workspace',
    'process',
    'store',
    'config',
    'base',
  ],
}

const orderRules = Object.entries(order).flatMap(([layer, folders]) =>
  folders.map((folder, index) => ({
    name: `${layer}/${folder}-imports-only-folders-below`,
    from: { path: `^${layer}/${folder}/` },
    to: { path: `^${layer}/`, pathNot: `^${layer}/(${folders.slice(index).join('|')})/` },
  })),
)

const layerRules = [
  {
    name: 'one-kind-of-run-knows-no-other',
    from: { path: '^src/(?:[a-z]+/workflows|machines)/(research|arena|compare)/' },
    to: { path: '^src/([a-z]+/workflows|machines)/(research|arena|compare)/', pathNot: '/$1/' },
  },
  {
    name: 'every-file-is-in-a-listed-folder',
    from: {},
    to: {
      path: '^src/(machines|actors)/',
      pathNot: Object.entries(order).map(([layer, folders]) => `^${layer}/(${folders.join('|')})/`),
    },
  },
  {
    name: 'machines-are-pure',
    from: { path: '^src/machines' },
    to: { pathNot: ['^src/machines', 'node_modules/(xstate|zod)/'] },
  },
  {
    name: 'actors-know-nothing-of-dsh',
    from: { path: '^src/actors' },
    to: { path: ['^src/host', '@deepseek-ai'] },
  },
  {
    name: 'the-page-takes-only-types-from-the-contract',
    from: { path: '^src/ui' },
    to: { path: '^src/(host|actors|machines)', dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'the-page-knows-only-the-contract',
    from: { path: '^src/ui' },
    to: { path: '^src/(host|actors|machines)', pathNot: '^src/host/web/contract.ts' },
  },
  { name: 'the-server-knows-no-page', from: { path: '^src/(host|actors)' }, to: { path: '^src/ui' } },
  { name: 'source-stands-alone', from: { path: '^src' }, to: { path: '^(test|bench|scripts|examples)/' } },
  { name: 'only-tests-import-tests', from: { path: '^(bench|scripts)/' }, to: { path: '^test/' } },
  { name: 'no-cycles', from: {}, to: { circular: true } },
  { name: 'imports-resolve', from: {}, to: { couldNotResolve: true } },
]

module.exports = {
  forbidden: [...layerRules, ...orderRules].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
}
