import { mkdirSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expandHome } from './files.ts'

export interface DataFolder {
  database: string
  /** Troupe's own git index for each worktree, out of its agent's reach. */
  indexes: string
  locks: string
  logs: string
  scratch: string
  worktrees: string
}

/**
 * `$DSH_HOME/troupe`, resolved as dsh resolves its home. The CLI cannot call dsh for this: dsh's packages can
 * be imported only after it has booted.
 */
export function dataFolderPath(dshHome: string | undefined, cwd: string): string {
  const home = dshHome?.trim() ? dshHome : '~/.dsh'
  return resolve(cwd, expandHome(home), 'troupe')
}

export function openDataFolder(path: string): DataFolder {
  const subfolder = (name: string): string => {
    mkdirSync(join(path, name), { recursive: true, mode: 0o700 })
    // Real paths, because they are compared with the working folders of processes.
    return realpathSync(join(path, name))
  }
  return {
    database: join(path, 'troupe.db'),
    indexes: subfolder('indexes'),
    locks: subfolder('locks'),
    logs: subfolder('logs'),
    scratch: subfolder('scratch'),
    worktrees: subfolder('worktrees'),
  }
}
