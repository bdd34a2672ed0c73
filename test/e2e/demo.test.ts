import { join } from 'node:path'
import { execa } from 'execa'
import { expect, inject, test } from 'vitest'
import { projectRoot } from '../support/dsh.ts'
import { scratchFolder } from '../support/scratch.ts'

test('the start command improves the example, and says that the model is a stand-in', async () => {
  const args = [
    join(projectRoot, 'scripts/demo/main.ts'),
    '--folder',
    scratchFolder(),
    '--tarball',
    inject('tarball'),
  ]
  const { stdout } = await execa(process.execPath, args, { env: { DEEPSEEK_API_KEY: '' } })
  expect(stdout).toContain('a scripted stand-in on loopback plays the model')
  expect(stdout).toContain('Attempts: 4 of 4 (2 kept, 1 rejected, 1 failed)')
  expect(stdout).toContain('+++ b/suggest.mjs')
})
