import { captures, numberIn, sections } from './matching.ts'
import type { Reading, Run } from './tally.ts'
import { readWorktreeFile } from '../worktree-file.ts'

export interface Entry {
  name: string
  passed: boolean
}

export interface FileEntries {
  /** How many of the entries are not tests. */
  fakes: number
  unloaded: string[]
  hollow: string[]
}

export const nodeSummary = /^[ℹ#] tests \d+\n[ℹ#] suites \d+(?:\n[ℹ#] [a-z]+ \d+)+/gm

export async function readNodeTest(text: string, worktree: string): Promise<Reading> {
  const runs: Run[] = []
  const unloaded: string[] = []
  const hollow: string[] = []
  for (const { summary, before } of sections(text, nodeSummary)) {
    const files = await sortFileEntries(topLevelLeaves(before), worktree)
    const failures = numberIn(summary, /fail (\d+)/) + numberIn(summary, /cancelled (\d+)/)
    runs.push({ ran: numberIn(summary, /pass (\d+)/) + failures - files.fakes, failed: failures > 0 })
    unloaded.push(...files.unloaded)
    hollow.push(...files.hollow)
  }
  return { runs, unloaded: [...new Set(unloaded)], hollow }
}

function topLevelLeaves(text: string): Entry[] {
  const parents = new Set(captures(text, /^▶ (.+)$/gm))
  // After its summary, the spec reporter lists a run's failures again, each below "test at".
  const spec = [...text.matchAll(/(?<!^test at .*\n)^([✔✖]) (.+) \([\d.]+ms\)$/gm)]
    .map(([, mark, name = '']) => ({ name, passed: mark === '✔' }))
    .filter(({ name }) => !parents.has(name))
  const tap = [...text.matchAll(/^# Subtest: .*\n(not )?ok \d+ - (.+)$/gm)].map(([, not, name = '']) => ({
    name: name.replaceAll(/\\([\\#])/g, '$1'),
    passed: !not,
  }))
  return [...spec, ...tap]
}

/** `node --test` reports a file as one test if it reported none itself. That is true only of a plain script. */
export async function sortFileEntries(entries: Entry[], worktree: string): Promise<FileEntries> {
  const files: FileEntries = { fakes: 0, unloaded: [], hollow: [] }
  for (const { name, passed } of entries.filter((entry) => /\.[cm]?[jt]sx?$/.test(entry.name))) {
    const file = await readWorktreeFile(worktree, name)
    if (file && /['"`]node:test['"`]/.test(file.text)) {
      files.fakes++
      if (declaresTests(file.text)) files[passed ? 'hollow' : 'unloaded'].push(file.path)
    } else if (!passed && (file ? testCall.test(file.text) : !/^[^/\\]* /.test(name))) {
      // It may get node:test from a helper, or lie in another package. A sentence is a test's name.
      files.fakes++
    }
  }
  return files
}

const testCall = /(?<![\w.])(?:test|it|describe|suite)(?:\.\w+)?\(\s*['"`]/

/** A helper may use node:test too, and a test may be declared only on some systems. Those calls are indented. */
function declaresTests(source: string): boolean {
  const outer = source.split('\n').filter((line) => /^(?!export |if\b|function )\w/.test(line))
  const loops = outer.some((line) => /^for\b|\.forEach\(/.test(line))
  return outer.some((line) => testCall.test(line)) || (loops && testCall.test(source))
}
