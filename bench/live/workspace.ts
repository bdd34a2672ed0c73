// A task's files: one commit with no history, so that the fix cannot be found in a later one.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { execa, type Result } from 'execa'
import { showCommand } from '../../src/actors/base/command-line.ts'
import { TroupeError } from '../../src/actors/base/errors.ts'
import { removeTree } from '../../src/actors/base/files.ts'
import { clipStart } from '../../src/actors/base/text.ts'
import { environmentForGit, environmentWithoutSecrets } from '../../src/actors/process/environment.ts'
import { Git } from '../../src/actors/workspace/git.ts'
import { english } from '../../src/machines/base/message.ts'
import type { Task } from './tasks.ts'

export interface Workspace {
  root: string
  /** Over these files, with the base's own records: the agent can rewrite its `.git`. */
  git: Git
  /** A virtual environment that `setup` made comes first. */
  path: string
  run(argv: string[]): Promise<Result<{ all: true; reject: false }>>
  /** Returns the tree of the files as they are now. */
  snapshot(): Promise<string>
  [Symbol.asyncDispose](): Promise<void>
}

const patienceMs = 30 * 60_000
const litter = ['.venv/', 'node_modules/', '__pycache__/', '.pytest_cache/', '*.egg-info/'].join('\n')

export function baseOf(out: string, { id }: Task): Git {
  return new Git({ executable: 'git', timeoutMs: patienceMs, gitDir: join(out, 'bases', `${id}.git`) })
}

/** Fetched once, so a branch that moves on does not change the task. */
export async function fetchBase(base: Git, { id, source, commit }: Task, signal: AbortSignal): Promise<void> {
  const { gitDir } = base.options
  mkdirSync(gitDir, { recursive: true })
  if (!existsSync(join(gitDir, 'objects'))) await base.bytes(['init', '--bare', '--initial-branch=main'])
  if ((await base.text(['for-each-ref', 'refs/heads/main'])) !== '') return
  ignoreLitter(gitDir)
  try {
    await base.with({ signal }).bytes(['fetch', '--depth=1', '--no-tags', '--', source, commit])
    await base.bytes(['update-ref', 'refs/heads/main', 'FETCH_HEAD^{commit}'])
  } catch (error) {
    if (!(error instanceof TroupeError)) throw error
    throw new TroupeError(
      `The task ${id} cannot be fetched from ${source}. ${english(error.reason)}`,
      'Check its repository and its commit, which must be a branch, a tag or a whole id.',
    )
  }
}

export async function openWorkspace(base: Git, task: Task, signal: AbortSignal): Promise<Workspace> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'troupe-live-')))
  const root = join(folder, 'repo')
  const { gitDir } = base.options
  const git = base.with({ workTree: root, indexFile: join(folder, 'index') })
  const path = [join(root, '.venv', 'bin'), process.env.PATH].join(delimiter)
  const workspace: Workspace = {
    root,
    git,
    path,
    async run([file = '', ...args]) {
      const result = await execa(file, args, {
        cwd: root,
        env: { ...environmentWithoutSecrets(), PATH: path, PWD: root, TASK_ID: task.id },
        extendEnv: false,
        stdin: 'ignore',
        all: true,
        reject: false,
        timeout: patienceMs,
        cancelSignal: signal,
        killDescendants: true,
      })
      signal.throwIfAborted()
      return result
    },
    async snapshot() {
      await git.bytes(['read-tree', 'main'])
      // A nested repository with no commit cannot be added, and is no reason to lose the rest.
      await git.bytes(['add', '--all', '--ignore-errors'], { okCodes: [0, 1] })
      return git.text(['write-tree'])
    },
    [Symbol.asyncDispose]: () => removeTree(folder),
  }
  try {
    const options = { env: environmentForGit(), extendEnv: false }
    // A local clone would share the base's objects, among which are the other cases' solutions.
    await execa('git', ['clone', '--quiet', '--no-local', gitDir, root], options)
    await execa('git', ['-C', root, 'remote', 'remove', 'origin'], options)
    await removeTree(join(root, '.git', 'logs'))
    ignoreLitter(join(root, '.git'))
    if (task.setup) await setUp(workspace, task.setup)
    return workspace
  } catch (error) {
    await removeTree(folder)
    throw error
  }
}

async function setUp(workspace: Workspace, argv: string[]): Promise<void> {
  const { failed, all, shortMessage } = await workspace.run(argv)
  if (!failed) return
  throw new TroupeError(
    `The setup command failed. ${shortMessage}\n${clipStart(all ?? '', 1500)}`,
    `Make \`${showCommand(argv)}\` work in a fresh checkout.`,
  )
}

function ignoreLitter(gitDir: string): void {
  mkdirSync(join(gitDir, 'info'), { recursive: true })
  writeFileSync(join(gitDir, 'info', 'exclude'), `${litter}\n`)
}
