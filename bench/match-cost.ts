// A match of four contestants in a real dsh, with a model that answers at once and one trivial check,
// beside the bare git commands that such a match needs. It is timed from the tool call to its result.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { dsh } from '../scripts/harness/dsh.ts'
import { createRepository, git } from '../scripts/harness/repository.ts'
import { call, say, startScriptedModel } from '../scripts/harness/scripted-model.ts'
import { fillerFiles, median, prepareBench } from './support.ts'

using bench = await prepareBench()
const contestants = ['a', 'b', 'c', 'd']
const rounds = 5

async function match(root: string): Promise<number> {
  const marks: number[] = []
  const request = {
    objective: 'Answer',
    contestants: contestants.map((model) => ({ model })),
    checks: [{ command: 'test -e answer' }],
    mode: 'foreground',
  }
  const server = await startScriptedModel(({ isChild, step, model, toolResults }) => {
    if (isChild) return step === 0 ? call('write', { file_path: 'answer', content: model }) : say('Done')
    marks.push(performance.now())
    return step === 0 ? call('arena', request) : say(toolResults.join())
  })
  const { all } = await dsh(['--profile', 'headless', 'Play.'], {
    home: bench.home,
    cwd: root,
    model: server.url,
  })
  server.close()
  if (!all.includes('c1 wins')) throw new Error(`The match had no winner:\n${all}`)
  return (marks[1] ?? NaN) - (marks[0] ?? NaN)
}

/** One after another: a worktree each and one for the checks, a commit and a clean checkout each, and the clean-up. */
function floor(root: string): number {
  const began = performance.now()
  const [checks = '', ...worktrees] = ['checks', ...contestants].map((name) =>
    join(bench.folder, `floor-${name}`),
  )
  for (const path of [checks, ...worktrees]) git(root, 'worktree', 'add', '--quiet', '--detach', path)
  for (const path of worktrees) {
    writeFileSync(join(path, 'answer'), path)
    git(path, 'add', '--all')
    git(
      checks,
      'checkout',
      '--quiet',
      '--force',
      git(path, 'commit-tree', git(path, 'write-tree'), '-p', 'HEAD', '-m', 'Work'),
    )
    git(checks, 'clean', '-ffdxq')
  }
  for (const path of [checks, ...worktrees]) git(root, 'worktree', 'remove', '--force', path)
  return performance.now() - began
}

const rows = []
for (const files of [5, 10_000]) {
  const root = createRepository(join(bench.folder, `repo-${files}`), fillerFiles(files))
  const [matches, floors]: [number[], number[]] = [[], []]
  for (let round = 0; round < rounds; round++) {
    // Neither should pay for the other's writes.
    execFileSync('sync')
    matches.push(await match(root))
    execFileSync('sync')
    floors.push(floor(root))
  }
  const [matchMs, floorMs] = [median(matches), median(floors)]
  rows.push({
    files,
    'match ms': Math.round(matchMs),
    'bare git ms': Math.round(floorMs),
    ratio: (matchMs / floorMs).toFixed(2),
  })
}
console.table(rows)
