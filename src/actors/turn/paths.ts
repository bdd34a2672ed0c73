import { realpathSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'

/**
 * A tool's path relative to `workspace`, with symlinks resolved. `workspace` must be a real path. The file
 * need not exist.
 */
export function pathFrom(workspace: string, path: string): string {
  return relative(workspace, withoutLinks(resolve(workspace, path)))
}

function withoutLinks(path: string): string {
  try {
    return realpathSync(path)
  } catch {
    return dirname(path) === path ? path : join(withoutLinks(dirname(path)), basename(path))
  }
}
