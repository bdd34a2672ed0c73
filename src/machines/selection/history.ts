// A session's steps, read once into the facts that the rules need.
import { jobsAfter, testShownBy, type Job } from '../session/jobs.ts'
import type { Step } from '../session/step.ts'
import type { TestRun } from '../session/test-runs.ts'
import { fileNamer, fileUseOf, isPath, type FileUse } from './files.ts'
import { placedPiecesOf, type PlacedPiece } from './pieces.ts'
import { definedIn } from './split.ts'
import { trimmedLines, withoutNumbering, wordsOf } from './text.ts'

export interface Entry extends FileUse {
  step: Step
  /** How many steps follow it. */
  age: number
  /** Whether the step is among the newest ones, which compaction leaves in the context. */
  stays: boolean
  test: TestRun | undefined
}

export interface Evidence extends PlacedPiece {
  entry: Entry
  /** The lines that are not blank, without numbering or indentation. */
  lines: string[]
  words: Set<string>
  /** The files whose text the piece contains. */
  files: string[]
  /** The functions and classes whose definitions start in the piece. */
  defines: string[]
  /** The same as `defines` or, if that is empty, the definition that continues from the previous piece. */
  names: string[]
  /** The later step that changed one of `files`, or reran the tests whose output this is. */
  staleSince: Entry | undefined
}

export interface History {
  entries: Entry[]
  evidence: Evidence[]
  /** The latest run of each test command. */
  latestRuns: Map<string, Entry>
  nameOf: (path: string) => string
}

export function readHistory(old: readonly Step[], tail: readonly Step[]): History {
  const scripts = new Map<string, string[]>()
  const jobs = new Map<string, Job>()
  function testIn(step: Step): TestRun | undefined {
    if (step.kind !== 'call') return undefined
    const test = testShownBy(step, jobs)
    for (const job of jobsAfter(step, jobs)) jobs.set(job.id, job)
    return test
  }
  const entries = [...old, ...tail].map((step, at, all): Entry => ({
    ...fileUseOf(step, scripts),
    step,
    age: all.length - 1 - at,
    stays: at >= old.length,
    test: testIn(step),
  }))
  const nameOf = fileNamer(entries.flatMap(({ viewed, changed }) => [...viewed, ...changed]))
  const lastChanges = new Map(entries.flatMap((entry) => entry.changed.map((path) => [nameOf(path), entry])))
  const lastBulkEdit = entries.findLast(({ changesUnnamedFiles }) => changesUnnamedFiles)

  const latestRuns = new Map(entries.flatMap((entry) => (entry.test ? [[entry.test.key, entry]] : [])))
  const staleSince = ({ role }: PlacedPiece, files: string[], entry: Entry): Entry | undefined => {
    const rerun = role === 'output' && entry.test ? latestRuns.get(entry.test.key) : undefined
    const changes = files.flatMap((file) => [lastChanges.get(file), lastBulkEdit])
    return [rerun, ...changes].find((later) => later !== undefined && later.age < entry.age)
  }

  const evidence = entries.flatMap((entry) => {
    let open: string[] = []
    return placedPiecesOf(entry.step).map((placed): Evidence => {
      const lines = linesIn(placed, entry)
      const files = filesIn(placed, entry).map(nameOf)
      const defines = files.length === 0 ? [] : lines.flatMap((line) => definedIn(line) ?? [])
      const names = defines.length > 0 || entry.searches || files.length === 0 ? defines : open
      open = names.slice(-1)
      const words = wordsOf(lines.join('\n'))
      return {
        entry,
        lines,
        words,
        files,
        defines,
        names,
        staleSince: staleSince(placed, files, entry),
        ...placed,
      }
    })
  })
  return { entries, evidence, latestRuns, nameOf }
}

function linesIn({ piece, role }: PlacedPiece, { numbered }: Entry): string[] {
  const shown = piece.text.split('\n')
  return trimmedLines(role === 'output' && numbered ? shown.map(withoutNumbering) : shown)
}

const mostFiles = 20
/** Search results and diffs name their files themselves. */
const namedFile = /^(?:\+\+\+ b\/|\.\/)?([^\s:]{3,300})(?::|$)/gm

function filesIn(
  { piece: { text }, role }: PlacedPiece,
  { viewed, changed, numbered, step, test }: Entry,
): string[] {
  if (role === 'written' || role === 'removed') return changed
  if (role === 'input') return changed.slice(0, mostFiles)
  if (role !== 'output' || step.kind !== 'call' || test) return []
  const lists = step.call.tool === 'bash' && /\b(?:grep|rg|diff)\b/.test(step.call.command.slice(0, 200))
  if (viewed.length === 1 || !(numbered || lists)) return viewed.slice(0, mostFiles)
  const named = [...text.matchAll(namedFile)].map(([, path = '']) => path).filter(isPath)
  return [...new Set(named.length > 0 ? named : viewed)].slice(0, mostFiles)
}
