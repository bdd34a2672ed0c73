import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { declarations } from '../../scripts/build/declarations.ts'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import * as plugin from '../../src/host/plugin.ts'
import { scratchFolder } from '../support/scratch.ts'

const user = `import { Context } from '@deepseek-ai/cordis'
import * as troupe from './index.js'
const exported: Record<keyof typeof troupe, 1> = { ${Object.keys(plugin)
  .map((name) => `${name}: 1`)
  .join()} }
const evaluator = { id: 'a', command: 'node', metricName: 'ms', evaluatorFiles: [] }
const config: troupe.Config = { research: { evaluatorRegistrations: [{ ...evaluator, metricDirection: 'minimize' }] } }
new Context().plugin(troupe, config)
// @ts-expect-error
const typo: troupe.Config = { turn: { mode: 'atuo' } }
`

test("the published types name the package's exports, and catch a wrong config", async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'index.d.ts'), await declarations())
  writeFileSync(join(folder, 'user.ts'), user)
  const program = ts.createProgram([join(folder, 'user.ts')], {
    strict: true,
    types: [],
    lib: ['lib.es2022.d.ts'],
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: { '@deepseek-ai/cordis': [join(projectRoot, 'node_modules/@deepseek-ai/cordis')] },
  })
  const errors = ['index.d.ts', 'user.ts'].flatMap((name) =>
    ts.getPreEmitDiagnostics(program, program.getSourceFile(join(folder, name))),
  )
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([])
})
