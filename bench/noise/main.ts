// The error rates of the product's own decision rule, on simulated evaluators. Every draw is seeded.
import { noises, rates, verdicts } from './simulation.ts'

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`
const [candidates, runs] = [20_000, 2000]

const rows = []
for (const [name, noise] of Object.entries(noises)) {
  for (const repeats of ['auto', 1, 2, 3, 5] as const) {
    const [noOp, gain] = [
      await rates(noise, repeats, 0, candidates),
      await rates(noise, repeats, 3, candidates),
    ]
    const long = await verdicts(noise, repeats, runs)
    rows.push({
      noise: name,
      repeats,
      'first no-op kept': percent(noOp.kept),
      '3σ gain kept': percent(gain.kept),
      'runs per first no-op': noOp.runs.toFixed(2),
      'no-ops kept in long runs': percent(long.kept),
      'runs per no-op there': long.runs.toFixed(2),
      'long runs improved': percent(long.improved),
    })
  }
}
console.table(rows)
