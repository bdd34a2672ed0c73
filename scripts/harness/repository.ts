import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

export type Files = Record<string, string | Buffer>

const asSomeone = [
  'user.name=Test',
  'user.email=test@localhost',
  'commit.gpgSign=false',
  'maintenance.auto=false',
  'protocol.file.allow=always',
]

export function git(cwd: string, ...args: string[]): string {
  const config = asSomeone.flatMap((setting) => ['-c', setting])
  return execFileSync('git', [...config, ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  }).trimEnd()
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
}

export function commitFiles(root: string, files: Files, message = 'Add files'): void {
  writeFiles(root, files)
  git(root, 'add', '--all')
  git(root, 'commit', '--quiet', '--no-verify', '-m', message)
}

export function createRepository(root: string, files: Files): string {
  mkdirSync(root, { recursive: true })
  git(root, 'init', '--quiet', '--initial-branch=main')
  commitFiles(root, files)
  return root
}
