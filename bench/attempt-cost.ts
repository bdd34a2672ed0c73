// What one research attempt costs in a real dsh, with a model that answers at once and a trivial evaluator.
// An attempt lasts from its proposer's first request to the next proposer's. Every attempt is measured once, and kept.
import { join } from 'node:path'
import { createRepository } from '../scripts/harness/repository.ts'
import { attemptOf, call, say } from '../scripts/harness/scripted-model.ts'
import { candidate, toyFiles, toyRegistration, toyRequest } from '../scripts/harness/toy.ts'
import { openStore } from '../src/actors/store/store.ts'
import { countingGit, fillerFiles, median, prepareBench, runResearch } from './support.ts'

using bench = await prepareBench()
let runs = 0

/** How far `meter` moves in each attempt, and the time of its evaluation and of its model's replies. */
async function perAttempt(root: string, attempts: number, meter: () => number, gitExecutable = 'git') {
  const [firsts, lasts]: [number[], number[]] = [[], []]
  const evaluatorRegistrations = [{ ...toyRegistration, repeats: 1 }]
  const { id, kept } = await runResearch(bench, {
    root,
    config: { evaluatorRegistrations, maxExperiments: attempts + 1, gitExecutable },
    request: { ...toyRequest, run_tag: `bench-${++runs}`, max_experiments: attempts + 1 },
    proposer({ step, prompt }) {
      if (step === 0) firsts.push(meter())
      if (step === 2) lasts.push(meter())
      const content = candidate(10 - attemptOf({ prompt }) / 100)
      const edit = [
        call('read', { file_path: 'candidate.json' }),
        call('write', { file_path: 'candidate.json', content }),
      ]
      return edit[step] ?? say('A little closer')
    },
  })
  if (kept.length !== attempts + 1) throw new Error(`The run kept only ${kept.length} attempts.`)
  const { db, measurements } = openStore(join(bench.home, 'troupe', 'troupe.db'))
  const rows = firsts.slice(1).map((next, index) => ({
    whole: next - (firsts[index] ?? NaN),
    evaluator: measurements.get(id, `attempt-${index + 1}-1`)?.ms ?? NaN,
    agent: (lasts[index] ?? NaN) - (firsts[index] ?? NaN),
  }))
  db.close()
  return rows
}

const rows = []
for (const files of [5, 10_000]) {
  const root = createRepository(join(bench.folder, `repo-${files}`), {
    ...toyFiles,
    ...fillerFiles(files - 2),
  })
  // Counted in a run of its own, since the counter slows git down.
  const git = countingGit(bench.folder)
  const processes = await perAttempt(root, 10, git.count, git.executable)
  const attempts = await perAttempt(root, 104, () => performance.now())
  const times = attempts.map(({ whole, evaluator }) => whole - evaluator)
  const around = (attempt: number): number => Math.round(median(times.slice(attempt - 5, attempt + 4)))
  rows.push({
    files,
    'most git processes': Math.max(...processes.map(({ whole }) => whole)),
    'ms beyond the evaluator': Math.round(median(times)),
    "of which dsh's two tool steps": Math.round(median(attempts.map(({ agent }) => agent))),
    'at attempts 6-14': around(10),
    'at attempts 96-104': around(100),
  })
}
console.table(rows)
