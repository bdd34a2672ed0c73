// Which of the files that a command runs are its benchmark, for an evaluator that lists none itself.
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Registration } from '../../config/evaluator.ts'
import { matching } from '../../workspace/paths.ts'
import { workingFiles, type Repository } from '../../workspace/repository.ts'
import { traceCheck } from './check-scripts.ts'
import { testFiles } from './judge-files.ts'
import { maxScriptBytes } from './sources.ts'

/** Any other script may be the very code that is to be made faster. */
const benchmarkName =
  /bench|profil(er|ing)|(^|[/._-])(perf|performance|eval|evaluate|measure|judge)([/._-]|$)/i
const isTest = matching(testFiles)

/** A file that `editable` names in full stays editable. */
export async function withBenchmarkFiles(
  registration: Registration,
  repository: Repository,
  editable: string[] = [],
): Promise<Registration> {
  async function read(path: string): Promise<string | undefined> {
    const stats = await stat(join(repository.root, path)).catch(() => undefined)
    if (!stats?.isFile()) return undefined
    return stats.size > maxScriptBytes ? '' : readFile(join(repository.root, path), 'utf8')
  }
  const { command, args, cwd, evaluatorFiles, metricFile } = registration
  const files = await workingFiles(repository)
  const traced = (await traceCheck([command, ...args], { files, read }, cwd)).files
  const found = traced.filter(
    (path) =>
      (benchmarkName.test(path) || isTest(path)) &&
      !/(^|\/)node_modules\/|package\.json$/.test(path) &&
      files.includes(path) &&
      !editable.includes(path) &&
      path !== metricFile,
  )
  return { ...registration, evaluatorFiles: [...new Set([...evaluatorFiles, ...found])] }
}
