// The repository that the campaigns work on, and what must hold of it after every trial.
import { createHash } from 'node:crypto'
import { existsSync, globSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createRepository, writeFiles } from '../../scripts/harness/repository.ts'
import { procTable } from '../../src/actors/process/proc-table.ts'

/** Ends only when it is ended. */
export const straggler = 'sleep 300 >/dev/null 2>&1 &'

const sum = '$(( $(cat a) + $(cat b) + $(cat c) ))'

export const registration = {
  id: 'sum',
  command: 'sh',
  args: ['judge.sh'],
  metricName: 'sum',
  metricDirection: 'minimize',
  evaluatorFiles: ['judge.sh'],
}

export const researchRequest = {
  objective: 'Lower the sum of a, b and c',
  run_tag: 'sum',
  evaluator_id: 'sum',
  mutable_globs: ['a', 'b', 'c'],
}

export const matchRequest = {
  objective: 'Bring the sum of a, b and c under 30',
  contestants: [{ model: 'deepseek-v4-flash' }, { model: 'deepseek-v4-pro' }],
  checks: [{ command: 'sh check.sh' }],
}

/** Three numbers to lower, with uncommitted work beside them. Each command starts with the `prelude`. */
export function createProject(root: string, prelude = ''): string {
  createRepository(root, {
    'judge.sh': `${prelude}\necho "{\\"sum\\": ${sum}.\${NOISE:-0}}"\n`,
    'check.sh': `${prelude}\n[ ${sum} -lt 30 ]\n`,
    'gate.sh': `${prelude}\n[ $(cat a) -ge 0 ]\n`,
    a: '10\n',
    b: '10\n',
    c: '10\n',
    'notes.txt': 'Committed.\n',
  })
  writeFiles(root, { 'notes.txt': 'Not committed.\n', 'untracked.txt': 'Not added.\n' })
  return root
}

/** A digest of each of the user's files, and of their index, HEAD, branch, stash and config. */
export function checkoutOf(root: string): Record<string, string> {
  const own = ['index', 'HEAD', 'config', 'refs/heads/main', 'refs/stash'].map((name) => `.git/${name}`)
  const isFile = (path: string): boolean =>
    statSync(join(root, path), { throwIfNoEntry: false })?.isFile() === true
  const digest = (path: string): string =>
    createHash('sha256')
      .update(readFileSync(join(root, path)))
      .digest('hex')
  return Object.fromEntries(
    [...globSync('**', { cwd: root }), ...own].filter(isFile).map((path) => [path, digest(path)]),
  )
}

/** By working folder, and not by the markers that Troupe itself goes by. */
export async function processesIn(folder: string): Promise<number[]> {
  const entries = await procTable().list()
  return entries.filter(({ cwd }) => cwd?.startsWith(`${folder}/`)).map(({ pid }) => pid)
}

export function entriesOf(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : []
}

/** Worktrees that git still knows of, and lock files that would stop it. */
export function leftoversIn(root: string): string[] {
  const gitDir = join(root, '.git')
  return [...entriesOf(join(gitDir, 'worktrees')), ...globSync('**/*.lock', { cwd: gitDir })]
}
