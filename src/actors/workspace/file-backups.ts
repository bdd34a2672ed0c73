// git keeps a file as its filters and line-ending rules leave it, and only one bit of its mode. These copies let an
// undo bring back the file itself.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { copyFile, mkdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { lstatIfThere } from '../base/files.ts'
import type { Change, Entry } from './objects.ts'

export async function backUp(changes: Change[], root: string, backups: string): Promise<void> {
  await mkdir(backups, { recursive: true })
  for (const { path, from } of changes) {
    if (!(await lstatIfThere(join(root, path)))?.isFile()) continue
    await copyFile(join(root, path), join(backups, 'partial'))
    await rename(join(backups, 'partial'), join(backups, nameOf(path, from)))
  }
}

/** Puts back each file that the changes have returned to a version with a backup. */
export async function restoreBackups(changes: Change[], root: string, backups: string): Promise<void> {
  for (const { path, to } of changes) {
    const backup = join(backups, nameOf(path, to))
    if (existsSync(backup)) await copyFile(backup, join(root, path))
  }
}

function nameOf(path: string, { mode, id }: Entry): string {
  return createHash('sha256').update(`${mode} ${id} ${path}`).digest('hex')
}
