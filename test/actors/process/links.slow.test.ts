import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { outcomes, quickRig, setValue } from '../../support/rig.ts'

// As Windows without Developer Mode, where only a junction can be made.
vi.mock('node:fs/promises', async (original) => {
  const fs = await original<typeof import('node:fs/promises')>()
  const refuse = () => Promise.reject(Object.assign(new Error('EPERM: symlink'), { code: 'EPERM' }))
  const symlink = (target: string, path: string, type?: string) =>
    type === 'junction' ? fs.symlink(target, path) : refuse()
  const cp = async (from: string, to: string, options: any = {}) => {
    const filter = async (source: string, destination: string) =>
      ((await options.filter?.(source, destination)) ?? true) &&
      ((await fs.lstat(source)).isSymbolicLink() && !options.dereference ? refuse() : true)
    return fs.cp(from, to, { ...options, filter })
  }
  return { ...fs, symlink, cp }
})

test('a link to a folder among the dependencies is copied as a junction', async () => {
  let seen = ''
  const r = quickRig({
    files: { '.gitignore': 'node_modules' },
    moves: [
      (hands) => hands.shell('cat node_modules/dep/a').then((text) => ((seen = text), setValue(5)(hands))),
    ],
  })
  writeFiles(r.root, { 'node_modules/.pnpm/dep/a': 'here' })
  symlinkSync(join(r.root, 'node_modules/.pnpm/dep'), join(r.root, 'node_modules/dep'))
  expect([outcomes(await r.run()), seen]).toEqual([['kept'], 'here'])
})
