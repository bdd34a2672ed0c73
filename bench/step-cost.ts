// What Troupe adds to a step that does not compact, in a real dsh with every feature on.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { dsh } from '../scripts/harness/dsh.ts'
import { createRepository } from '../scripts/harness/repository.ts'
import { bash, call, say, startScriptedModel, type Reply } from '../scripts/harness/scripted-model.ts'
import { fillerFiles, median, prepareBench } from './support.ts'

using bench = await prepareBench()
const files = fillerFiles(400)
const paths = Object.keys(files)
const root = createRepository(join(bench.folder, 'repo'), files)

const steps = 1015

/** Reads a file, edits it, and runs a test command, over and over. */
function move(step: number): Reply {
  const index = Math.floor(step / 3)
  const path = paths[index]
  const moves = [
    call('read', { file_path: path, limit: 5 }),
    call('write', { file_path: path, content: `// ${step}\n` }),
    bash(`make test N=${index}`),
  ]
  return step >= steps ? say('Done.') : (moves[step % 3] ?? say(''))
}

const profile = join(bench.home, 'profiles', 'headless')
const config = { turn: { mode: 'auto', advisorModel: 'auto', pressureTokens: 500_000 } }
copyFileSync(join(import.meta.dirname, 'timed-plugin.ts'), join(profile, 'timed-plugin.mts'))
const rows = [
  { id: 'troupe', disabled: true },
  { insert: [{ id: 'timed', name: join(profile, 'timed-plugin.mts'), config }] },
]
writeFileSync(join(profile, 'cordis.patch.yml'), JSON.stringify(rows))

const model = await startScriptedModel(({ isChild, step, toolNames }) => {
  model.requests.length = 0
  return isChild || toolNames.length === 0 ? say('LGTM') : move(step)
})
const { failed, all } = await dsh(['--profile', 'headless', 'Fix it.'], {
  home: bench.home,
  cwd: root,
  model: model.url,
})
model.close()
if (failed || all.includes('troupe:')) throw new Error(`dsh failed:\n${all}`)

const times = JSON.parse(readFileSync(join(bench.folder, 'step-times.json'), 'utf8')) as number[]
// The reviewer adds a step or two of its own.
if (Math.abs(times.length - steps) > 5)
  throw new Error(`${times.length} steps were timed, and ${steps} were made.`)
const row = (first: number, last: number): object => {
  const some = times.slice(first - 1, last)
  const rounded = (ms: number): number => Math.round(ms * 100) / 100
  return {
    steps: `${first}-${last}`,
    'median ms': rounded(median(some)),
    'mean ms': rounded(some.reduce((sum, ms) => sum + ms) / some.length),
    'most ms': rounded(Math.max(...some)),
  }
}
console.table([row(1, 1), row(2, 2), row(10, 30), row(990, 1010), row(3, 1010)])
