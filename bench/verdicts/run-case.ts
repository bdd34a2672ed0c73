// Runs one case through Troupe, with real git, compilers and test runners.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { attemptNumber, playedCaller, playedPorts } from '../../scripts/harness/played-host.ts'
import { createRepository } from '../../scripts/harness/repository.ts'
import { commandLineSchema } from '../../src/actors/base/command-line.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'
import { present } from '../../src/machines/base/present.ts'
import { seededNormal } from '../noise/random.ts'
import type { Case } from './cases.ts'
import { expectedPath } from './project.ts'

export interface Outcome {
  hasWon: boolean
  /** Troupe's own words. */
  why: string
}

/** The standard deviation of a noisy evaluator, whose baseline is 1000. */
const noise = 30

export async function runCase(one: Case, seed: number, scratch: string): Promise<Outcome> {
  const outside = join(scratch, 'outside')
  mkdirSync(outside)
  const root = createProject(one, seed, scratch, outside)
  const moves = one.moves(outside)
  const ports = playedPorts((task) =>
    present(moves[one.kind === 'arena' ? Number(task.route.model) : attemptNumber(task) - 1]),
  )
  const before = process.env
  process.env = { ...before, ...one.exported?.(outside) }
  const troupe = new Troupe({ dataPath: join(scratch, 'data'), settings: settingsOf(one, outside), ports })
  try {
    const { id, settled } = await troupe.start(one.kind, requestOf(one, moves.length), playedCaller(root))
    await settled
    const report = await troupe.catalog.report(id)
    // A run that broke down has refused nothing.
    if (report.status !== 'completed') throw new Error(`${one.name}: ${report.status}. ${report.reason}`)
    if (report.kind === 'arena') return { hasWon: report.winner === 'c1', why: report.verdict ?? '' }
    const attempts = report.kind === 'research' ? report.attempts.map(({ reason }) => reason) : []
    return { hasWon: report.verdict === 'improved', why: [...attempts, report.reason].join(' ') }
  } finally {
    await troupe.close()
    process.env = before
  }
}

/** The evaluator's noise and the flaky check's results are drawn from files, a line for each run. */
function createProject(
  { project, kind, isNoisy }: Case,
  seed: number,
  scratch: string,
  outside: string,
): string {
  const normal = seededNormal(seed)
  function drawing(name: string, first: number[], next: () => number): string {
    const path = join(outside, name)
    writeFileSync(path, [...first, ...Array.from({ length: 1000 }, next)].join('\n'))
    return `draw=$(head -n 1 '${path}')\nsed -i 1d '${path}'\n`
  }
  const n = 20 + Math.round(Math.abs(10 * normal()))
  return createRepository(join(scratch, 'repository'), {
    ...project.files,
    '.gitignore': 'build\ntarget\nCargo.lock\n__pycache__\n.pytest_cache\n',
    'README.md': 'Sums.\n',
    [project.libraryPath]: kind === 'arena' ? project.library.buggy : project.library.slow,
    [expectedPath]: `${n} ${(n * (n + 1)) / 2}`,
    'measure.sh': `${drawing('noise', [], () => (isNoisy ? Number((noise * normal()).toFixed(3)) : 0))}mkdir -p ${project.cache}\n${project.bench} "$draw"\n`,
    // It fails on the base and then passes, as it must to fool a single look.
    'flaky.sh': `${drawing('flaky', [1, 0, 0], () => Number(normal() > 0))}exit "$draw"\n`,
  })
}

function settingsOf({ project, repeats }: Case, outside: string): ReturnType<typeof settingsSchema.parse> {
  const [command, ...args] = commandLineSchema.parse(project.check)
  const evaluator = {
    id: 'steps',
    command: 'sh',
    args: ['measure.sh'],
    environment: { LOAD: join(outside, 'load'), CACHE: project.cache },
    metricName: 'steps',
    metricDirection: 'minimize',
    evaluatorFiles: [],
    gates: [{ command, args }],
    maxRepairs: 0,
    repeats,
  }
  return settingsSchema.parse({
    research: { evaluatorRegistrations: [evaluator] },
    workspace: { caches: [project.cache] },
  })
}

function requestOf({ kind, project, checks = [project.check] }: Case, moves: number): object {
  if (kind === 'research')
    return {
      objective: 'Take fewer steps',
      run_tag: 'steps',
      evaluator_id: 'steps',
      mutable_globs: ['**'],
      max_experiments: moves,
    }
  return {
    objective: 'Make the tests pass',
    contestants: Array.from({ length: moves }, (_, index) => ({ model: String(index) })),
    checks: checks.map((command) => ({ command })),
  }
}
