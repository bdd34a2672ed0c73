import { realpathSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'

/** A tool's path as seen from the workspace, whose own path has no links in it. The file need not exist. */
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
