// How many runs of the evaluator a whole research run takes to find and verify one gain among three candidates.
import { seededNormal } from './random.ts'
import { ruleWith, simulate } from './simulation.ts'

const trials = 20_000
const target = 22
/** The run that shows that the evaluator reads the mutable files. */
const probeRuns = 1

const rows = []
for (const [gain, others, loss] of [
  [20, 'worse by 5σ', 5],
  [20, 'no change', 0],
  [5, 'worse by 5σ', 5],
  [3, 'worse by 5σ', 5],
  [2, 'worse by 5σ', 5],
] as const) {
  const normal = seededNormal(3)
  const counts: number[] = []
  let improved = 0
  for (let trial = 0; trial < trials; trial++) {
    const truths = new Map([['base', 1000]])
    const run = await simulate(ruleWith({}), (commit) => (truths.get(commit) ?? NaN) + normal())
    for (let place = 0; place < 3; place++) {
      truths.set(`c${place}`, (truths.get(run.best()) ?? NaN) + (place === trial % 3 ? -gain : loss))
      await run.attempt(`c${place}`)
    }
    if (run.best() !== 'base') improved += Number((await run.verify(run.best())).finding === 'better')
    counts.push(run.taken.length + probeRuns)
  }
  counts.sort((a, b) => a - b)
  const percent = (count: number): string => `${((100 * count) / trials).toFixed(2)}%`
  rows.push({
    gain: `${gain}σ`,
    'the other two': others,
    'median runs': counts[trials / 2],
    '95th percentile': counts[trials * 0.95],
    [`at most ${target}`]: percent(counts.filter((count) => count <= target).length),
    improved: percent(improved),
  })
}
console.table(rows)
