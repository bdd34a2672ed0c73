import { constants } from 'node:fs'
import { copyFile, lstat, mkdir, readdir, readlink, realpath, stat } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import { createLink, isInside, lstatIfThere } from '../base/files.ts'
import { allSettle } from '../base/wait.ts'
import type { Dependency } from './schema.ts'

/** A folder that is being copied, and where to. */
interface Copy {
  from: string
  to: string
}

const packageStore = /[\\/](\.?pnpm|\.bun|nix)[\\/](.+[\\/])?node_modules[\\/]/

/** Copies or links each dependency from `root` into the worktree. */
export async function provideDependencies(
  dependencies: Dependency[],
  root: string,
  worktree: string,
  signal: AbortSignal,
): Promise<void> {
  async function copy(from: string, to: string, within: Copy[]): Promise<void> {
    signal.throwIfAborted()
    const stats = await lstat(from)
    if (stats.isFile()) await copyFile(from, to, constants.COPYFILE_FICLONE)
    else if (stats.isSymbolicLink()) await copyLink(from, to, within)
    else if (stats.isDirectory()) {
      await mkdir(to, { recursive: true })
      const names = (await readdir(from)).filter((name) => name !== '.git')
      await allSettle(names.map((name) => copy(join(from, name), join(to, name), within)))
    }
  }

  /**
   * A link into the checkout, such as a monorepo's to its own package, must lead into the worktree instead. What
   * lies outside, as after `npm link`, is copied.
   */
  async function copyLink(link: string, to: string, within: Copy[]): Promise<void> {
    const target = resolve(dirname(link), await readlink(link))
    const real = await realpath(target).catch(() => target)
    for (const path of [target, real]) {
      const copied = within.findLast(({ from }) => isInside(from, path))
      if (copied === undefined) continue
      return createLink(relative(dirname(to), join(copied.to, relative(copied.from, path))) || '.', to, link)
    }
    if (await mayCopy(real, root)) await copy(real, to, [...within, { from: real, to }])
    else await createLink(target, to, link)
  }

  for (const { path, how } of dependencies) {
    const [from, to] = [join(root, path), join(worktree, path)]
    if ((await lstatIfThere(from)) === undefined) continue
    await mkdir(dirname(to), { recursive: true })
    await (how === 'copy' ? copy(from, to, [{ from: root, to: worktree }]) : createLink(from, to, from))
  }
}

/** A program, such as a virtual environment's Python, and a package in a package manager's store work only where they are. */
async function mayCopy(path: string, root: string): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined)
  if (stats === undefined || isInside(path, root) || packageStore.test(path)) return false
  return stats.isDirectory() || (stats.isFile() && (stats.mode & constants.S_IXUSR) === 0)
}
