import * as z from 'zod'
import { english, msg, type Message } from '../../machines/base/message.ts'
import { TroupeError } from '../base/errors.ts'
import { diskFull, Outage } from '../base/outage.ts'
import { clipStart } from '../base/text.ts'
import { environmentForGit } from '../process/environment.ts'
import { launch } from '../process/launcher.ts'
import { requireRoom } from './disk.ts'

export const gitSettingsSchema = z.object({ executable: z.string(), timeoutMs: z.number() })
export type GitSettings = z.infer<typeof gitSettingsSchema>

export interface GitOptions extends GitSettings {
  /** Always named, never discovered: an agent can rewrite its worktree's `.git` file. */
  gitDir: string
  workTree?: string
  indexFile?: string
  env?: Record<string, string>
  signal?: AbortSignal
}

interface CallOptions {
  input?: string
  okCodes?: number[]
}

const overrides = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.untrackedCache=false',
  'core.sparseCheckout=false',
  'core.ignoreStat=false',
  'core.safecrlf=false',
  'core.longpaths=true',
  'core.quotePath=false',
  // The database must never name a commit that a power cut has lost.
  'core.fsync=committed,reference',
  // Another git may be in the middle of a transaction.
  ...['core.filesRefLockTimeout', 'core.packedRefsTimeout', 'reftable.lockTimeout'].map(
    (key) => `${key}=10000`,
  ),
  'commit.gpgSign=false',
  'i18n.commitEncoding=UTF-8',
  'submodule.recurse=false',
  'gc.auto=0',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting])

const ownEnvironment = {
  GIT_AUTHOR_NAME: 'Troupe',
  GIT_AUTHOR_EMAIL: 'troupe@localhost',
  GIT_COMMITTER_NAME: 'Troupe',
  GIT_COMMITTER_EMAIL: 'troupe@localhost',
  GIT_TERMINAL_PROMPT: '0',
  GIT_LITERAL_PATHSPECS: '1',
  // Outages are told by git's English messages.
  LANGUAGE: 'en',
}

/** Runs git on one git directory, with the user's hooks, signing and prompts off. */
export class Git {
  readonly options: GitOptions

  constructor(options: GitOptions) {
    this.options = options
  }

  with(changes: Partial<GitOptions>): Git {
    return new Git({ ...this.options, ...changes, env: { ...this.options.env, ...changes.env } })
  }

  async bytes(args: string[], { input = '', okCodes = [0] }: CallOptions = {}): Promise<Buffer> {
    const { executable, timeoutMs, gitDir, workTree, indexFile, env, signal } = this.options
    const place = [`--git-dir=${gitDir}`, ...(workTree === undefined ? [] : [`--work-tree=${workTree}`])]
    signal?.throwIfAborted()
    const result = await launch(
      {
        file: executable,
        args: [...overrides, ...place, ...args],
        cwd: workTree ?? gitDir,
        env: { ...environmentForGit(), ...ownEnvironment, GIT_INDEX_FILE: indexFile, ...env },
        input,
        timeoutMs,
      },
      signal,
    )
    signal?.throwIfAborted()
    if (result.exitCode !== null && okCodes.includes(result.exitCode)) return result.stdout
    const said = result.stderr.toString().trim()
    const cause = result.timedOut
      ? msg`it took over ${timeoutMs} ms`
      : clipStart(said || result.error, 1000) || msg`no message`
    // git does not always say that a write failed for lack of room.
    await requireRoom(gitDir)
    throw gitError(msg`git ${String(args[0])} failed in ${workTree ?? gitDir}: ${cause}`)
  }

  async text(args: string[], options?: CallOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().trim()
  }

  /** For commands run with `-z`. */
  async fields(args: string[], options?: CallOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString().split('\0').slice(0, -1)
  }
}

function gitError(reason: Message): TroupeError {
  if (/No space left on device|Disk quota exceeded|Out of diskspace/.test(english(reason)))
    return diskFull(reason)
  if (/\.lock': File exists|cannot lock references|data is locked/.test(english(reason)))
    return new Outage(
      'waitingForRepository',
      reason,
      msg`If no other git is at work there, delete its lock file.`,
    )
  return new TroupeError(reason, msg`Fix what git reports, then try again.`)
}

export function nulTerminated(lines: string[]): string {
  return lines.map((line) => `${line}\0`).join('')
}
