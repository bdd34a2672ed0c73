// Sixteen attempts in a real dsh, with a model that takes two seconds over each of its two replies.
// Every attempt is kept, so most of the parallel ones are also merged onto the best.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createRepository } from '../scripts/harness/repository.ts'
import { attemptOf, call, say } from '../scripts/harness/scripted-model.ts'
import { toyRegistration, toyRequest } from '../scripts/harness/toy.ts'
import { prepareBench, runResearch } from './support.ts'

using bench = await prepareBench()
const judge =
  "import fs from 'node:fs'\nconsole.log(JSON.stringify({ distance: 100 - fs.readdirSync('parts').length }))\n"
const root = createRepository(join(bench.folder, 'repo'), { 'judge.mjs': judge, 'parts/0': '' })

const rows = []
for (const parallel of [1, 4]) {
  const { kept, spend } = await runResearch(bench, {
    root,
    config: { evaluatorRegistrations: [toyRegistration] },
    request: {
      ...toyRequest,
      run_tag: `parallel-${parallel}`,
      mutable_globs: ['parts'],
      max_experiments: 16,
      parallel,
    },
    proposer: (asked) =>
      sleep(
        2000,
        asked.step === 0
          ? call('write', { file_path: `parts/${attemptOf(asked)}`, content: `${attemptOf(asked)}` })
          : say('Added a part'),
      ),
  })
  rows.push({ parallel, kept: kept.length, seconds: spend.ms / 1000 })
}
console.table(
  rows.map((row, _, [serial]) => ({
    ...row,
    'times sooner': ((serial?.seconds ?? NaN) / row.seconds).toFixed(2),
  })),
)
