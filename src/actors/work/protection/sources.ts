import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { storageOf } from '../../workspace/repository.ts'
import type { Survey } from '../../workspace/survey.ts'
import type { Sources } from './check-scripts.ts'

export const maxScriptBytes = 1024 * 1024

/**
 * Reads a file from the base commit, or else from the user's checkout, where scripts that git ignores are
 * found.
 */
export function sourcesOf({
  workspace: { repository, base },
  files,
}: Pick<Survey, 'workspace' | 'files'>): Sources {
  const inBase = new Set(files)
  const texts = new Map<string, string | undefined>()

  async function load(path: string): Promise<string | undefined> {
    const stats = await stat(join(repository.root, path)).catch(() => undefined)
    if (stats?.isDirectory()) return undefined
    if (stats !== undefined && stats.size > maxScriptBytes) return ''
    if (inBase.has(path)) return storageOf(repository).text(['cat-file', 'blob', `${base}:${path}`])
    return stats?.isFile() ? readFile(join(repository.root, path), 'utf8') : undefined
  }

  return {
    files,
    async read(path) {
      if (!texts.has(path)) texts.set(path, await load(path))
      return texts.get(path)
    },
  }
}
