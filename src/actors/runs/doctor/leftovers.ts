// Finds the folders, refs and processes that no run needs. They are only listed, because nothing on record
// proves that removing them is safe.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isFinal } from '../../../machines/lifecycle/ending.ts'
import { showCommand } from '../../base/command-line.ts'
import { isInside } from '../../base/files.ts'
import { listSome } from '../../base/text.ts'
import type { ProcessTable } from '../../process/process-table.ts'
import { Git, type GitSettings } from '../../workspace/git.ts'
import { findRepository } from '../../workspace/repository.ts'
import type { KnownRun } from './database.ts'
import { checked, ok, problem, unchecked, type Finding } from './finding.ts'

export interface Search {
  dataPath: string
  /** This folder's repository is searched too, since the database may have no run left that names it. */
  cwd: string
  git: GitSettings
  processTable: ProcessTable | null
  /**
   * Call this after each listing. A run is recorded before it creates anything, so a new run's files are
   * never taken for leftovers.
   */
  runs: () => KnownRun[] | undefined
}

/** A scratch folder lasts for a few git commands, and belongs to no run. */
const longestScratchMs = 3_600_000

const runIdIn = (name: string): string | undefined => /^troupe-(r-[0-9a-f]+)-/.exec(name)?.[1]

export async function findLeftovers(search: Search): Promise<Finding[]> {
  const isReadable = search.runs() !== undefined
  const againstRuns = (['worktrees', 'logs', 'refs', 'processes'] as const).map((topic) =>
    checked(topic, () =>
      isReadable
        ? { worktrees, logs, refs, processes }[topic](search)
        : [unchecked(topic, 'Without the database, what is left over cannot be told from what is in use.')],
    ),
  )
  return (await Promise.all([checked('scratch', () => scratch(search)), ...againstRuns])).flat()
}

function scratch({ dataPath }: Search): Finding[] {
  const old = entriesOf(dataPath, 'scratch').filter(({ path }) => {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats !== undefined && Date.now() - stats.mtimeMs > longestScratchMs
  })
  return findingsOf('scratch', pathsOf(old), 'Unused for over an hour', 'Delete them.')
}

function worktrees(search: Search): Finding[] {
  const entries = entriesOf(search.dataPath, 'worktrees')
  const unfinished = idsOf(search, ({ status }) => !isFinal(status))
  const left = entries.filter(({ name, path }) => !unfinished.has(runIdIn(name)) && existsSync(path))
  return findingsOf('worktrees', pathsOf(left), 'Of no unfinished run', 'Delete them.')
}

function logs(search: Search): Finding[] {
  const entries = entriesOf(search.dataPath, 'logs')
  const known = idsOf(search)
  return findingsOf(
    'logs',
    pathsOf(entries.filter(({ name }) => !known.has(name))),
    'Of no run',
    'Delete them.',
  )
}

async function refs(search: Search): Promise<Finding[]> {
  const here = await findRepository(search.cwd, search.git).catch(() => undefined)
  const named = [...(search.runs() ?? []), ...(here ? [here] : [])].map(({ commonDir }) => commonDir)
  const findings: Finding[] = []
  for (const gitDir of new Set(named)) {
    if (existsSync(gitDir)) findings.push(...(await checked('refs', () => refsIn(gitDir, search))))
  }
  return findings.length > 0 ? findings : [ok('refs', 'Nothing is left over.')]
}

async function refsIn(gitDir: string, search: Search): Promise<Finding[]> {
  const git = new Git({ ...search.git, gitDir })
  const names = await git.text(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/troupe/'])
  const known = idsOf(search)
  const left = [...new Set(names.match(/^[^/\n]+/gm))].filter((id) => !known.has(id))
  if (left.length === 0) return []
  const prefixes = left.map((id) => `refs/troupe/${id}`)
  const command = (...args: string[]): string => showCommand(['git', '--git-dir', gitDir, ...args])
  const removal = `${command('for-each-ref', '--format', 'delete %(refname)', ...prefixes)} | ${command('update-ref', '--stdin')}`
  return [
    problem(
      'refs',
      `Of no run, in ${gitDir}: ${listSome(prefixes)}`,
      `They may hold results of another DSH_HOME, or of a lost database. If you need none: ${removal}`,
    ),
  ]
}

async function processes(search: Search): Promise<Finding[]> {
  const { dataPath, processTable } = search
  if (processTable === null)
    return [unchecked('processes', "This system does not show a process's environment.")]
  const atWork = (): Set<unknown> => idsOf(search, ({ status }) => !isFinal(status) && status !== 'paused')
  const before = atWork()
  const entries = await processTable.list()
  const [after, known] = [atWork(), idsOf(search)]
  const folder = existsSync(dataPath) ? realpathSync(dataPath) : dataPath
  const left = entries.flatMap(({ pid, markers, cwd }) => {
    const id = markers.map(runIdIn).find(Boolean)
    // An unknown run may belong to another DSH_HOME, unless the process's working directory is in this data
    // folder.
    const isOurs = id !== undefined && (known.has(id) || (cwd !== undefined && isInside(folder, cwd)))
    return isOurs && !before.has(id) && !after.has(id) ? [`pid ${pid} (${id})`] : []
  })
  return findingsOf(
    'processes',
    left,
    'Of no working run',
    'Look at each with `ps -p <pid>`, and end it with `kill <pid>`.',
  )
}

function idsOf({ runs }: Search, keep: (run: KnownRun) => boolean = () => true): Set<unknown> {
  const known = runs()
  if (known === undefined) throw new Error('The database could not be read.')
  return new Set(known.filter(keep).map(({ id }) => id))
}

function entriesOf(dataPath: string, subfolder: string): { name: string; path: string }[] {
  const folder = join(dataPath, subfolder)
  // The Finder leaves a hidden file in each folder that it shows.
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : []
  return names.map((name) => ({ name, path: join(folder, name) }))
}

const pathsOf = (entries: { path: string }[]): string[] => entries.map(({ path }) => path)

function findingsOf(topic: Finding['topic'], left: string[], what: string, remedy: string): Finding[] {
  return [
    left.length === 0
      ? ok(topic, 'Nothing is left over.')
      : problem(topic, `${what}: ${listSome(left)}`, remedy),
  ]
}
