import { join } from 'node:path'
import { execa } from 'execa'
import { expect, inject, onTestFinished, test } from 'vitest'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import { scratchFolder, until } from '../support/scratch.ts'
import { browse } from './browser.ts'

test('in the terminal, the start command shows a match, and says that the model is a stand-in', async () => {
  const args = [
    join(projectRoot, 'scripts/demo/main.ts'),
    'arena',
    '--terminal',
    '--folder',
    scratchFolder(),
    '--tarball',
    inject('tarball'),
  ]
  const { stdout } = await execa(process.execPath, args, { env: { DEEPSEEK_API_KEY: '' } })
  expect(stdout).toContain('a scripted stand-in on loopback plays the model')
  expect(stdout).toMatch(/c2 wins\.[^]*TESTS OF[^]*c1 fails the tests of c2/)
  expect(stdout).toContain('+++ b/text.js')
})

test('the start command serves the web app, with the example ready to run', async () => {
  const args = [
    join(projectRoot, 'scripts/demo/main.ts'),
    '--no-open',
    '--folder',
    scratchFolder(),
    '--tarball',
    inject('tarball'),
  ]
  const demo = execa(process.execPath, args, { env: { DEEPSEEK_API_KEY: '' }, reject: false })
  onTestFinished(async () => {
    demo.kill()
    await demo
  })
  let printed = ''
  demo.stdout.on('data', (chunk) => (printed += chunk))
  const { button, sees } = await browse(await until(() => /(http:\S+)\n/.exec(printed)?.[1]))
  await button('Start').click()
  await sees('Improved')
  await sees('2 kept')
})
