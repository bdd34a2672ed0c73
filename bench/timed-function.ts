// Research on a function that is really timed: one true speed-up, and twenty edits that change only a comment.
import { join } from 'node:path'
import { createRepository } from '../scripts/harness/repository.ts'
import { attemptOf, bash, say } from '../scripts/harness/scripted-model.ts'
import { toyRegistration, toyRequest } from '../scripts/harness/toy.ts'
import { prepareBench, runResearch } from './support.ts'

using bench = await prepareBench()
const root = createRepository(join(bench.folder, 'repo'), {
  'sorted.mjs':
    'export const sorted = (xs) => [...[...xs].sort((a, b) => b - a)].sort((a, b) => a - b).map(String).map(Number)\n',
  'judge.mjs': `import { sorted } from './sorted.mjs'
const xs = Array.from({ length: 200000 }, (_, i) => (i * 7919) % 200003)
const start = performance.now()
sorted(xs)
console.log(JSON.stringify({ ms: performance.now() - start }))
`,
})

const speedUp = (): string =>
  "echo 'export const sorted = (xs) => [...xs].sort((a, b) => a - b)' > sorted.mjs"
const comment = (attempt: number): string => `echo '// Note ${attempt}' >> sorted.mjs`
const trials = [
  { edits: 'a speed-up', attempts: 1, edit: speedUp, repeats: 'auto' },
  { edits: 'comments', attempts: 20, edit: comment, repeats: 'auto' },
  { edits: 'comments', attempts: 20, edit: comment, repeats: 1 },
]

const rows = []
for (const [index, { edits, attempts, edit, repeats }] of trials.entries()) {
  const { kept, verdict, measurements, comparison, baseline, noise } = await runResearch(bench, {
    root,
    config: { evaluatorRegistrations: [{ ...toyRegistration, metricName: 'ms', repeats }] },
    request: {
      ...toyRequest,
      run_tag: `timed-${index}`,
      mutable_globs: ['sorted.mjs'],
      max_experiments: attempts,
    },
    proposer: (asked) => (asked.step === 0 ? bash(edit(attemptOf(asked))) : say('An edit')),
  })
  const gain =
    comparison?.estimate &&
    `${comparison.estimate.low.toFixed(1)} to ${comparison.estimate.high.toFixed(1)} ms`
  rows.push({
    edits,
    attempts,
    repeats,
    baseline: baseline?.toFixed(1),
    noise: noise?.toFixed(1),
    kept: kept.length,
    measurements,
    verdict,
    gain,
  })
}
console.table(rows)
