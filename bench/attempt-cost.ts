// What one research attempt costs in a real dsh, with a model that answers at once and a trivial evaluator.
// An attempt lasts from its proposer's first request to the next proposer's. Every attempt is measured and kept.
import { join } from 'node:path'
import { createRepository } from '../scripts/harness/repository.ts'
import { attemptOf, call, say } from '../scripts/harness/scripted-model.ts'
import { candidate, toyFiles, toyRegistration, toyRequest } from '../scripts/harness/toy.ts'
import { countingGit, fillerFiles, median, prepareBench, runResearch } from './support.ts'

using bench = await prepareBench()
let runs = 0

/** How far `meter` moves in each attempt. */
async function perAttempt(
  root: string,
  attempts: number,
  meter: () => number,
  gitExecutable = 'git',
): Promise<number[]> {
  const marks: number[] = []
  const { kept } = await runResearch(bench, {
    root,
    config: { evaluatorRegistrations: [toyRegistration], maxExperiments: attempts + 1, gitExecutable },
    request: { ...toyRequest, run_tag: `bench-${++runs}`, max_experiments: attempts + 1 },
    proposer({ step, prompt }) {
      if (step === 0) marks.push(meter())
      const content = candidate(10 - attemptOf({ prompt }) / 100)
      const edit = [
        call('read', { file_path: 'candidate.json' }),
        call('write', { file_path: 'candidate.json', content }),
      ]
      return edit[step] ?? say('A little closer')
    },
  })
  if (kept.length !== attempts + 1) throw new Error(`The run kept only ${kept.length} attempts.`)
  return marks.slice(1).map((mark, index) => mark - (marks[index] ?? NaN))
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
  const times = await perAttempt(root, 104, () => performance.now())
  const around = (attempt: number): number => Math.round(median(times.slice(attempt - 5, attempt + 4)))
  rows.push({
    files,
    'most git processes': Math.max(...processes),
    'median ms': Math.round(median(times)),
    'ms at attempts 6-14': around(10),
    'ms at attempts 96-104': around(100),
  })
}
console.table(rows)
