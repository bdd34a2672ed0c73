// Python must import a worktree's code, although the person's environment points at their checkout.
import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs'
import { delimiter, isAbsolute, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import * as z from 'zod'
import { isInside } from '../base/files.ts'

/** As PEP 610 has an installer record it. */
const editableSchema = z.object({ url: z.string(), dir_info: z.object({ editable: z.literal(true) }) })

/** The folders from which the active environment imports the packages that are installed editable from `root`. */
export function editableSources(root: string, { VIRTUAL_ENV, CONDA_PREFIX }: NodeJS.ProcessEnv): string[] {
  const prefix = VIRTUAL_ENV ?? CONDA_PREFIX
  if (prefix === undefined) return []
  const records = globSync('{lib/python*,Lib}/site-packages/*.dist-info/direct_url.json', { cwd: prefix })
  const projects = records.flatMap((record) => {
    try {
      const { url } = editableSchema.parse(JSON.parse(readFileSync(join(prefix, record), 'utf8')))
      return realpathSync(fileURLToPath(url))
    } catch {
      return []
    }
  })
  return [...new Set(projects)]
    .filter((project) => isInside(root, project))
    .map((project) => (existsSync(join(project, 'src')) ? join(project, 'src') : project))
}

/** The same search path, with the worktree's folders in place of the checkout's. */
export function pythonPathIn(worktree: string, root: string, searchPath: string): string {
  const moved = searchPath.split(delimiter).map((entry) => {
    const real = isAbsolute(entry) && existsSync(entry) ? realpathSync(entry) : undefined
    const own = real !== undefined && isInside(root, real) && join(worktree, relative(root, real))
    return own && existsSync(own) ? own : entry
  })
  return moved.join(delimiter)
}
