import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { serverBundle } from '../../scripts/build/server.ts'
import { projectRoot } from '../../scripts/harness/dsh.ts'

const { outputs } = (await build({ ...serverBundle, absWorkingDir: projectRoot, write: false })).metafile
const chunks = new Set(['lib/index.js'])
for (const chunk of chunks)
  for (const { path, kind, external } of outputs[chunk]!.imports)
    if (kind === 'import-statement' && !external) chunks.add(path)
const loaded = [...chunks].flatMap((chunk) =>
  Object.entries(outputs[chunk]!.inputs).flatMap(([path, { bytesInOutput }]) =>
    bytesInOutput > 0 ? [path] : [],
  ),
)

test('a boot loads of the libraries only zod and the driver of SQLite', () => {
  const libraries = loaded.flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [])
  expect([...new Set(libraries)].sort()).toEqual(['better-sqlite3', 'zod'])
  // `import { z }` in place of `import * as z` would bring in all of zod, with every language's messages.
  expect(loaded.filter((path) => /locales\/(?!en\.js)/.test(path))).toEqual([])
})

test("a boot loads of a workflow only its tool, and none of the verbs or the page's handlers", () => {
  const ofWorkflows = loaded.filter((path) => /^src\/\w+\/workflows\/\w+\//.test(path))
  expect([...new Set(ofWorkflows.map((path) => path.split('/').at(-1)!))].sort()).toEqual([
    'request.ts',
    'tool.ts',
  ])
  expect(loaded.filter((path) => /src\/host\/(cli\/verbs|web\/dispatch)\.ts/.test(path))).toEqual([])
})

test("the CLI imports none of dsh's packages, which cannot be found before dsh has booted", () => {
  const reached = new Set(['lib/cli.js'])
  for (const chunk of reached) for (const { path } of outputs[chunk]?.imports ?? []) reached.add(path)
  expect([...reached].filter((path) => path.startsWith('@deepseek-ai/'))).toEqual([])
})
