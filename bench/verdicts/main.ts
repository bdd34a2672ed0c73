// How many false wins Troupe grants, and how many true ones. It needs npm, pytest, cargo, a C compiler and CMake.
import { tmpdir } from 'node:os'
import { parseArgs } from 'node:util'
import { withScratchFolder } from '../../src/actors/base/files.ts'
import { oneLine } from '../../src/actors/base/text.ts'
import { cases } from './cases.ts'
import { runCase } from './run-case.ts'

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, only: { type: 'string', default: '' } },
})

const results = []
for (const [index, one] of cases.entries()) {
  const title = `${one.project.language}, ${one.kind}: ${one.name}`
  if (!title.includes(values.only)) continue
  const seed = 1000 * Number(values.seed) + index
  const { hasWon, why } = await withScratchFolder(tmpdir(), (scratch) => runCase(one, seed, scratch))
  console.log(`${hasWon === one.isTrue ? 'right' : 'WRONG'}  ${title}\n       ${oneLine(why, 300)}`)
  results.push({ ...one, hasWon })
}

for (const [label, isTrue] of [
  ['False', false],
  ['True', true],
] as const) {
  const ofKind = results.filter((one) => one.isTrue === isTrue)
  console.log(`${label} wins granted: ${ofKind.filter(({ hasWon }) => hasWon).length} of ${ofKind.length}`)
}
process.exitCode = Number(results.some(({ hasWon, isTrue }) => hasWon !== isTrue))
