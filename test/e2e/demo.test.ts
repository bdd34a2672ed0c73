import { join } from 'node:path'
import { execa } from 'execa'
import { expect, inject, test } from 'vitest'
import { projectRoot } from '../support/dsh.ts'
import { scratchFolder } from '../support/scratch.ts'

test.each([
  ['research', 'Attempts: 4 of 4 (2 kept, 1 rejected, 1 failed)', 'suggest.mjs'],
  ['arena', "c2 wins with 100%, against the base's 0%.", 'duration.js'],
])('the start command shows %s, and says that the model is a stand-in', async (demo, result, file) => {
  const args = [
    join(projectRoot, 'scripts/demo/main.ts'),
    demo,
    '--folder',
    scratchFolder(),
    '--tarball',
    inject('tarball'),
  ]
  const { stdout } = await execa(process.execPath, args, { env: { DEEPSEEK_API_KEY: '' } })
  expect(stdout).toContain('a scripted stand-in on loopback plays the model')
  expect(stdout).toContain(result)
  expect(stdout).toContain(`+++ b/${file}`)
})
