// Runs that are started from a terminal.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, inject, test } from 'vitest'
import { configure } from '../../scripts/harness/dsh.ts'
import { commitFiles } from '../../scripts/harness/repository.ts'
import { attemptOf, call, never } from '../../scripts/harness/scripted-model.ts'
import { candidate, toyJudge, toyRequest } from '../../scripts/harness/toy.ts'
import { isAlive, until } from '../support/scratch.ts'
import { textOf, valueOf, visit } from './browser.ts'
import { proposes, research, stage } from './stage.ts'

const toy = ['--run', 'node judge.mjs', '--minimize', 'distance']
const childOf = async (pid?: number) => Number((await execa('pgrep', ['-P', String(pid)])).stdout)

test('with no dsh running, a run survives Ctrl-C and kills of its dsh and its CLI, in the same environment', async () => {
  let hangs = true
  const s = await stage({
    profiles: ['web'],
    files: {
      'judge.mjs': `if (process.env.MINE !== 'a b' || process.env.MY_TOKEN) process.exit(9)\n${toyJudge}`,
    },
    child: (request) => (hangs && attemptOf(request) === 2 ? never() : proposes(6, 5)(request)),
  })
  const notice = join(s.scratch, 'notice.json')
  await configure(s.home, 'web', { notify: { command: `tee -a ${notice}` } })
  const reaches = (hung: number) =>
    until(() => s.childRequests().filter((one) => attemptOf(one) === 2).length === hung)

  const first = s.troupe(['research', 'Closer', ...toy, '--edit', '.', '--attempts', '2'], {
    MINE: 'a b',
    MY_TOKEN: 'secret-1234',
  })
  await reaches(1)
  first.kill('SIGINT')
  const paused = await first
  const { id } = (await s.runs())[0]
  expect(paused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(`troupe resume ${id} --wait`) })
  expect(paused.stderr).toContain('Attempt 1 kept at 3')

  const second = s.troupe(['resume', id, '--wait'])
  await reaches(2)
  process.kill(await childOf(second.pid), 'SIGKILL')
  await reaches(3)
  const dsh = await childOf(second.pid)
  second.kill('SIGKILL')
  await until(() => !isAlive(dsh))
  expect(await s.troupe(['wait', id])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('is paused'),
  })

  hangs = false
  const { exitCode, stdout } = await s.troupe(['resume', id, '--wait', '--json'])
  expect([exitCode, JSON.parse(stdout)]).toEqual([0, await s.show(id)])
  expect(JSON.parse(readFileSync(notice, 'utf8'))).toMatchObject({ id, verdict: 'improved', best: 2 })
  expect(s.model.requests.filter(({ isChild }) => !isChild)).toEqual([])
  expect((await s.cli('report', id)).stdout).toContain(
    "troupe compare --run 'node judge.mjs' --minimize distance --protect judge.mjs ",
  )
})

test('a running dsh takes the runs, under its sandbox, and the exit code says how each turned out', async () => {
  const s = await stage({ profiles: ['web'] })
  commitFiles(s.root, { 'candidate.json': candidate(20) })
  const web = await s.web()
  await web.command('/troupe runs')
  // A dsh of the CLI's own could not be found.
  await execa('rm', [join(s.home, 'profiles/web/node_modules/dsh-troupe')])
  const cli = join(inject('templateHome'), 'profiles/web/node_modules/dsh-troupe/lib/cli.js')
  const troupe = (...args: string[]) =>
    execa(process.execPath, [cli, ...args], { cwd: s.root, env: { DSH_HOME: s.home }, reject: false })

  expect((await troupe('compare', ...toy, 'HEAD~', 'HEAD')).exitCode).toBe(4)
  expect((await troupe('compare', 'toy-distance', 'HEAD')).exitCode).toBe(3)
  expect(await troupe('compare', 'toy-distance', 'nowhere', '--json')).toMatchObject({
    exitCode: 1,
    stdout: '',
  })
  const escaping = ['check', '--run', `touch ${s.scratch}/escaped`]
  expect((await troupe(...escaping, '--sandbox')).stderr).toContain('The sandbox may have denied it')
  expect(await web.command('/troupe compare --run true HEAD')).toMatchObject({ kind: 'error' })
  expect(JSON.parse((await troupe('runs', '--json')).stdout)).toHaveLength(2)
})

test("an agent's draft is approved at dsh's prompt, and a troupe.yml in the page", async () => {
  const file = 'arena:\n  checks:\n    - command: node judge.mjs\n'
  const s = await stage({ profiles: ['web'], files: { 'troupe.yml': file } })
  s.git('config', 'user.name', 'The Person')
  s.git('config', 'user.email', 'person@example.com')
  const { page, troupe, button, sees, expectReadable, say: type } = await visit(s)
  const draft = (id: string) =>
    call('draft_evaluator', { id, command: 'node judge.mjs', metric_name: 'distance' })
  await type(
    s.plan([
      draft('other'),
      draft('own'),
      research({ evaluator_id: 'own', max_experiments: 1, mode: 'foreground' }),
    ]),
  )
  await textOf(page.locator('[data-approval-key]')).toMatch(
    /Command: node judge\.mjs[^]*Likely cost: 1 attempt by .* about \$0\.01/,
  )
  await page.getByRole('button', { name: 'Allow once' }).click()
  await button('Open', page.locator('.tr-tool')).click()
  await sees(toyRequest.objective)
  await button('Branch').click()
  await button('Make it').click()
  await sees(/^Made the branch troupe\/r-\w+-1\.$/)
  await page.keyboard.press('Escape')

  await button('New match').click()
  await valueOf(troupe.getByLabel('Check 1', { exact: true })).toBe('node judge.mjs')
  await sees('troupe.yml is not trusted yet')
  await expectReadable()
  await button('Trust').click()
  await sees('troupe.yml is trusted.')
  await button('Approve').click()
  await sees('"other" was drafted by an agent, and is approved.')
})
