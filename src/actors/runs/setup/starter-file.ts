// A first troupe.yml, from the files that say how a project is tested and benchmarked.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Document, isScalar, isSeq, visit } from 'yaml'
import { showCommand } from '../../base/command-line.ts'
import { registrationSchema } from '../../config/evaluator.ts'
import { withBenchmarkFiles } from '../../work/protection/benchmark-files.ts'
import { workingFiles, type Repository } from '../../workspace/repository.ts'
import { ecosystems, type Project } from './ecosystems.ts'

const mostEvaluators = 10
const timingAdvice = ` An evaluator with wall-time-v1 is timed as a whole. If its command prints a result of its own, or runs
 for a fixed time, set metricParserVersion to auto-v1 and metricName to the name of that result.`

export async function starterFile(repository: Repository): Promise<string> {
  const project: Project = {
    files: await workingFiles(repository),
    read: (path) => readFile(join(repository.root, path), 'utf8').catch(() => ''),
  }
  const found = await Promise.all(ecosystems.map((survey) => survey(project)))
  const checks = found.flatMap(({ test }) => (test ? [test] : []))
  const gates = checks.slice(0, 1).map(([command, ...args]) => ({ command, args }))
  const benchmarks = found.flatMap((one) => one.benchmarks ?? [])
  const evaluatorRegistrations = await Promise.all(
    benchmarks
      .filter(({ id }, index) => benchmarks.findIndex((one) => one.id === id) === index)
      .slice(0, mostEvaluators)
      .map(async ({ id, argv: [command, ...args], ...keys }) => {
        const entry = { id, command, args, evaluatorFiles: [], ...keys, metricDirection: 'minimize' }
        const { evaluatorFiles } = await withBenchmarkFiles(registrationSchema.parse(entry), repository)
        return { ...entry, evaluatorFiles, gates }
      }),
  )
  const caches = found.flatMap((one) => one.caches ?? [])

  const document = new Document(
    {
      research: { evaluatorRegistrations },
      ...(checks.length > 0 && { arena: { checks: checks.map((argv) => ({ command: showCommand(argv) })) } }),
      ...(caches.length > 0 && { workspace: { caches } }),
    },
    { aliasDuplicateObjects: false },
  )
  visit(document, (_, node) => {
    if (isSeq(node)) node.flow = node.items.every(isScalar)
  })
  document.commentBefore = [
    ' How Troupe measures and checks this repository. Run `troupe trust` after each change.',
    benchmarks.length === 0 &&
      ' No benchmark was found. `troupe check --run "<command>" --minimize <name>` tries one.',
    checks.length === 0 && ' No test command was found. A match needs one under arena.checks.',
    benchmarks.some((one) => one.metricParserVersion === 'wall-time-v1') && timingAdvice,
  ]
    .filter(Boolean)
    .join('\n')
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 })
}
