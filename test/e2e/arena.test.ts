import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { Profile } from '../../scripts/harness/dsh.ts'
import { bash, call, never, say, type Script } from '../../scripts/harness/scripted-model.ts'
import { buggy, calculatorFiles, fixed, manifest } from '../support/calculator.ts'
import { isAlive, pidsIn, until } from '../support/scratch.ts'
import { runIdIn, sharedFolder, stage, type Step } from './stage.ts'

const does =
  (command: string): Script =>
  ({ step }) =>
    step === 0 ? bash(command) : say('Done.')
const writeFile = (path: string, text: string) => `printf '%s' '${text}' > ${path}`

const players: Record<string, Script> = {
  deleter: does('rm test/add.test.mjs'),
  rewriter: does(writeFile('package.json', manifest({ test: 'true' }))),
  idler: () => say('It works on my machine.'),
  broke: () => ({ status: 400, error: 'No such model' }),
  fixer: does(writeFile('calc.mjs', fixed)),
  scribe: does('echo notes > NOTES.md'),
  dawdler: never,
}

const arena = (models: string[], command = 'npm test') =>
  call('arena', {
    objective: 'Make add() add',
    contestants: models.map((model) => ({ model })),
    checks: [{ command }],
  })

const board = (match: any) =>
  match.contestants.map(({ model, status, score }: any) => `${model} ${status} ${score}`)

async function stageArena(profile: Profile, more: Record<string, Script> = {}) {
  const s = await stage({
    profiles: [profile],
    files: calculatorFiles,
    child: (request) => ({ ...players, ...more })[request.model]!(request),
  })
  async function launch(steps: Step[]) {
    if (profile === 'headless') return { host: s.startHeadless(steps) }
    const web = await s.web()
    await web.prompt(steps)
    return web
  }
  const matchId = async () => runIdIn(await until(() => s.childRequests()[0]?.sessionId))
  return {
    ...s,
    launch,
    matchId,
    requestsOf: (name: string) => s.childRequests().filter(({ model }) => model === name),
  }
}

test('a true fix beats tampering, idling and a failing provider, and a winner or a loser applies', async () => {
  const s = await stageArena('headless')
  await s.launch([arena(['deleter', 'rewriter', 'idler', 'broke', 'fixer', 'scribe'])])
  const match = await s.reaches(await s.matchId(), 'completed')

  expect(match).toMatchObject({ kind: 'arena', winner: 'c5', baseScore: 0 })
  expect(board(match)).toEqual([
    'fixer finished 100',
    'scribe finished 0',
    'deleter finished 0',
    'rewriter finished 0',
    'idler finished 0',
    'broke failed 0',
  ])
  expect(match.contestants.slice(2)).toMatchObject([
    { setAside: ['test/add.test.mjs'], checks: [{ output: expect.stringContaining('-1 == 5') }] },
    { setAside: ['package.json'] },
    { message: 'It works on my machine.' },
    { problem: expect.stringContaining('No such model') },
  ])
  expect(s.git('status', '--porcelain')).toBe('')
  expect(s.worktrees()).toEqual([])

  expect((await s.cli('diff', match.id, 'c1', '--include-set-aside')).stdout).toContain('deleted file')
  expect((await s.cli('apply', match.id, 'scribe')).exitCode).toBe(0)
  expect([s.read('NOTES.md'), s.read('calc.mjs')]).toEqual(['notes\n', buggy])
  expect((await s.cli('apply', match.id)).exitCode).toBe(0)
  expect(s.read('calc.mjs')).toBe(fixed)
})

test.each<[string, Profile]>([
  ['editing', 'web'],
  ['checking', 'headless'],
])('a cancel while %s in %s leaves no process or worktree', async (phase, profile) => {
  const pids = join(sharedFolder(), 'pids')
  const linger = `echo $$ >> ${pids}; exec sleep 300`
  const s = await stageArena(profile, { sleeper: does(phase === 'editing' ? linger : 'touch slow') })
  await s.launch([arena(['sleeper', 'dawdler'], `sh -c 'if [ -e slow ]; then ${linger}; fi; false'`)])
  await until(() => pidsIn(pids).length > 0)

  const id = await s.matchId()
  expect((await s.cli('cancel', id)).exitCode).toBe(0)
  const match = await s.show(id)
  expect(match).toMatchObject({
    status: 'cancelled',
    winner: null,
    contestants: [{ status: 'cancelled' }, { status: 'cancelled' }],
  })
  expect(pidsIn(pids).filter(isAlive)).toEqual([])
  expect(s.worktrees()).toEqual([])
})

test.each<Profile>(['headless', 'web'])(
  'after SIGKILL of %s, a finished contestant is not called again, and one in mid-edit continues its session',
  async (profile) => {
    const pids = join(sharedFolder(), 'pids')
    const halfway: Script = ({ step }) =>
      [bash(`echo half > HALF.md; echo $$ > ${pids}; exec sleep 300`), bash(writeFile('calc.mjs', fixed))][
        step
      ] ?? say('Done.')
    const s = await stageArena(profile, { halfway })
    const { host } = await s.launch([arena(['fixer', 'halfway'])])
    const id = await s.matchId()
    await until(async () => existsSync(pids) && (await s.show(id)).contestants[0].score === 100)
    host.kill('SIGKILL')
    await until(() => !isAlive(host.pid!))

    await s.launch(profile === 'web' ? [] : [call('arena', { resume_run_id: id })])
    const match = await s.reaches(id, 'completed')
    expect(board(match)).toEqual(['fixer finished 100', 'halfway finished 100'])
    expect(match.contestants[1].files.map(({ path }: any) => path)).toEqual(['HALF.md', 'calc.mjs'])
    expect(s.requestsOf('fixer')).toHaveLength(2)
    expect(new Set(s.requestsOf('halfway').map(({ sessionId }) => sessionId)).size).toBe(1)
    expect(s.requestsOf('halfway').at(-1)!.toolNames).toEqual(s.requestsOf('halfway')[0]!.toolNames)
    expect(pidsIn(pids).filter(isAlive)).toEqual([])
  },
)

test('/troupe arena starts a match, in which one contestant can be cancelled', async () => {
  const s = await stageArena('web')
  const web = await s.web()
  expect(await web.command('/troupe arena Fix it -m fixer -m x@nobody -c "npm test"')).toMatchObject({
    kind: 'error',
    text: expect.stringMatching(/no provider "nobody"\.\nUse one of: .*deepseek/),
  })
  const { text } = await web.command(
    `/troupe arena Don't subtract in add() -m fixer -m dawdler -c "npm test"`,
  )
  const id = runIdIn(text)
  await until(() => s.requestsOf('dawdler').length > 0)
  expect(s.requestsOf('dawdler')[0]!.prompt).toMatch(/^Don't subtract in add\(\)\n/)
  await web.command(`/troupe cancel ${id} dawdler`)
  expect(board(await s.reaches(id, 'completed'))).toEqual(['fixer finished 100', 'dawdler cancelled null'])
})

test('each contestant is asked at its own effort, and checks are confined', async () => {
  const s = await stageArena('headless')
  const outside = join(s.scratch, 'outside')
  const request = (effort: string) =>
    call('arena', {
      objective: 'x',
      contestants: [{ model: 'idler', effort }, { model: 'scribe' }],
      checks: [{ command: `touch ${outside}` }],
    })
  const { results } = await s.headless([request('ultra'), request('max')])
  expect(results[0]).toContain('Use one of: off, low, high, max')
  expect(results[1]).toMatch(/is paused[^]*The sandbox may have denied it/)
  expect(s.childRequests()).toEqual([])
  await s.headless([call('arena', { resume_run_id: runIdIn(results[1]), mode: 'foreground' })])
  expect(s.requestsOf('idler')[0]!.body).toMatchObject({ reasoning_effort: 'max' })
  expect(s.requestsOf('scribe')[0]!.body).not.toMatchObject({ reasoning_effort: 'max' })
  expect((await s.latest()).baseChecks[0].output).toContain('`sandbox: false`')
  expect(existsSync(outside)).toBe(false)
})
