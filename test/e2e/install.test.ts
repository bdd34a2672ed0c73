import { appendFileSync, cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { expect, inject, test } from 'vitest'
import { dsh, dshBin, dshEnvironment, online, projectRoot } from '../../scripts/harness/dsh.ts'
import { createRepository, git, writeFiles } from '../../scripts/harness/repository.ts'
import { scratchFolder } from '../support/scratch.ts'

async function expectWorkingInstall(home: string, run: (...args: string[]) => Promise<{ stdout: string }>) {
  expect((await dsh(['--profile', 'headless', '--dump-config'], { home })).stdout).toMatch(
    /id: troupe\n\s+name: dsh-troupe/,
  )
  expect((await run('exec', 'troupe', 'runs', '--json')).stdout.trim()).toMatch(/\[\]$/)
  expect(existsSync(join(home, 'troupe', 'troupe.db'))).toBe(true)
}

/** `dsh plugin`, with this major version of pnpm on the PATH and no compiler to be had. */
function pluginCommand(home: string, cwd: string, pnpm: number) {
  const env = dshEnvironment({ home, env: { ...online, CC: 'false', CXX: 'false' } })
  const dshPlugin = [process.execPath, dshBin, 'plugin', '--profile', 'headless']
  return (...args: string[]) =>
    execa('npx', ['-y', '-p', `pnpm@${pnpm}`, '--', 'env', ...dshPlugin, ...args], {
      cwd,
      env,
      reject: false,
      all: true,
    })
}

test.each([10, 11])('the tarball installs under pnpm %i with no flag', async (pnpm) => {
  const scratch = scratchFolder()
  const home = join(scratch, 'home')
  const plugin = pluginCommand(home, scratch, pnpm)
  expect((await plugin('--version')).stdout).toMatch(new RegExp(`^${pnpm}\\.`))
  expect(await plugin('add', inject('tarball'))).toMatchObject({ exitCode: 0 })
  await expectWorkingInstall(home, plugin)
})

test('one command installs Troupe, upgrades it in the profiles that have it, and gives the line for the PATH', async () => {
  const scratch = scratchFolder()
  const home = join(scratch, 'a home')
  const install = (tarball: string, ...args: string[]) =>
    execa(process.execPath, ['scripts/install/main.ts', '--tarball', tarball, ...args], {
      cwd: projectRoot,
      env: dshEnvironment({ home, env: online }),
    })
  const manifest = { name: 'dsh-troupe', version: '0.2.0', dsh: { bundle: { patch: './cordis.patch.yml' } } }
  writeFiles(scratch, { 'package/package.json': JSON.stringify(manifest), 'package/cordis.patch.yml': '[]' })
  await execa('tar', ['czf', 'old.tgz', 'package'], { cwd: scratch })
  await install(join(scratch, 'old.tgz'), '--profile', 'headless')

  const { stdout } = await install(inject('tarball'))
  const script = `${stdout.split('\n').at(-1)}; troupe runs --json`
  await expectWorkingInstall(home, () => execa('sh', ['-c', script], { env: dshEnvironment({ home }) }))
  expect(existsSync(join(home, 'profiles', 'web'))).toBe(false)
})

test("a git URL installs by the manual's steps", async () => {
  const scratch = scratchFolder()
  const [home, source] = [join(scratch, 'home'), join(scratch, 'source')]
  for (const file of git(projectRoot, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n')) {
    if (existsSync(join(projectRoot, file))) cpSync(join(projectRoot, file), join(source, file))
  }
  createRepository(source, {})
  expect(existsSync(join(source, 'lib'))).toBe(false)
  const url = `git+${pathToFileURL(source).href}#${git(source, 'rev-parse', 'HEAD')}`
  const plugin = pluginCommand(home, scratch, 11)

  await plugin('install')
  appendFileSync(
    join(home, 'profiles', 'headless', 'pnpm-workspace.yaml'),
    `allowBuilds:\n  'dsh-troupe@${url}': true\n`,
  )
  const added = await plugin('add', url)
  expect(added.exitCode, added.all).toBe(0)
  await expectWorkingInstall(home, plugin)
}, 400_000)
