import { spawn } from 'node:child_process'
import { existsSync, readFileSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { psTable } from '../../src/actors/process/ps-table.ts'
import { diagnose, type Installation } from '../../src/actors/runs/doctor/diagnose.ts'
import { hang, quickRig, setValue } from '../support/rig.ts'
import { isAlive, scratchFolder, until } from '../support/scratch.ts'

async function notOk(dataPath: string, changes: Partial<Installation> = {}) {
  const installation = { dataPath, cwd: '/', settings: settingsSchema.parse({}), hosts: [], ...changes }
  return (await diagnose(installation)).findings.filter(
    ({ status, topic }) => status !== 'ok' && topic !== 'host',
  )
}

function marked(runId: string, cwd: string) {
  const env = { PATH: process.env.PATH, DSH_TROUPE_OWNER: `troupe-${runId}-attempt-1-` }
  const child = spawn('sleep', ['300'], { cwd, env, stdio: 'ignore' })
  onTestFinished(() => void child.kill())
  return child.pid!
}

const doctor = (home: string, ...args: string[]) =>
  execa(process.execPath, [join(projectRoot, 'src/host/cli/main.ts'), 'doctor', ...args], {
    env: { DSH_HOME: home, PWD: home },
    reject: false,
  })

test('a new home is healthy, and the doctor makes nothing in it', async () => {
  const home = scratchFolder()
  expect(await doctor(home)).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/No problems/) })
  expect(existsSync(join(home, 'troupe'))).toBe(false)
})

test('what a live, a paused and a finished run hold is no leftover', async () => {
  const r = quickRig({ moves: [setValue(5), hang] })
  const { id } = await r.start()
  await until(() => r.tasks.length === 2)
  marked(id, r.worktrees()[0]!)
  writeFiles(r.dataPath, { 'scratch/scratch-new/index': '', 'logs/.DS_Store': '' })
  expect(await notOk(r.dataPath)).toEqual([])
  await r.troupe.controls.pause(id, 'person')
  expect(await notOk(r.dataPath)).toEqual([])
  await r.troupe.controls.cancel(id, 'person')
  expect(await notOk(r.dataPath)).toEqual([])
})

test("each kind of leftover is named and left alone, and the refs' remedy removes only them", async () => {
  const r = quickRig({ folderName: "it's mine" })
  const { id } = await r.run()
  const worktree = join(r.dataPath, 'worktrees/troupe-r-0000dead-edit-1')
  writeFiles(r.dataPath, { 'scratch/scratch-old/index': '', 'logs/r-0000dead/a.log': '' })
  writeFiles(worktree, { a: '' })
  utimesSync(join(r.dataPath, 'scratch/scratch-old'), 0, 0)
  r.git('update-ref', 'refs/troupe/r-0000dead/base', 'HEAD')
  const pids = [marked(id, '/'), marked('r-0000dead', worktree), marked('r-0000beef', '/')]

  const found = await notOk(r.dataPath)
  expect(found.map(({ topic, text }) => [topic, text.split(': ')[1]])).toEqual([
    ['scratch', join(r.dataPath, 'scratch/scratch-old')],
    ['worktrees', worktree],
    ['logs', join(r.dataPath, 'logs/r-0000dead')],
    ['refs', 'refs/troupe/r-0000dead'],
    ['processes', `pid ${pids[0]} (${id}), pid ${pids[1]} (r-0000dead)`],
  ])
  expect([existsSync(worktree), ...pids.map(isAlive)]).toEqual([true, true, true, true])

  await execa('sh', ['-c', found[3]!.remedy!.split('none: ')[1]!])
  expect(r.git('for-each-ref', 'refs/troupe')).toContain(id)
  expect(r.git('for-each-ref', 'refs/troupe')).not.toContain('dead')
})

test('without /proc, ps finds the processes of known runs, and with no table they are unchecked', async () => {
  const r = quickRig()
  const { id } = await r.run()
  const pid = marked(id, '/')
  expect(await notOk(r.dataPath, { processTable: psTable() })).toMatchObject([
    { topic: 'processes', text: expect.stringContaining(`pid ${pid} (${id})`) },
  ])
  expect(await notOk(r.dataPath, { processTable: null })).toMatchObject([{ status: 'unchecked' }])
})

test.each([
  ['is not one', (path: string) => writeFiles('/', { [path]: 'x'.repeat(2000) }), 'move it aside'],
  ['is newer', (path: string) => void new Sqlite(path).exec('PRAGMA user_version = 999').close(), 'Update'],
])('a database that %s is reported unchanged, and nothing is called a leftover', async (_, make, remedy) => {
  const home = scratchFolder()
  const path = join(home, 'troupe/troupe.db')
  writeFiles(dirname(path), { 'worktrees/troupe-r-00000001-edit-1/a': '' })
  make(path)
  const before = readFileSync(path)

  const { exitCode, stdout, stderr } = await doctor(home, '--json')
  const { findings } = JSON.parse(stdout)
  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: '' })
  expect(findings.filter(({ status }: any) => status === 'problem')).toMatchObject([
    { topic: 'database', remedy: expect.stringContaining(remedy) },
  ])
  expect(findings).toContainEqual(expect.objectContaining({ topic: 'worktrees', status: 'unchecked' }))
  expect(readFileSync(path)).toEqual(before)
})

test('a database that another program has locked is reported', async () => {
  const { dataPath } = quickRig()
  const other = new Sqlite(join(dataPath, 'troupe.db')).exec('BEGIN IMMEDIATE')
  const found = await notOk(dataPath)
  other.close()
  expect(found).toMatchObject([{ topic: 'database', remedy: expect.stringContaining('Close the program') }])
})

test("each profile's config is checked, and the git that it names", async () => {
  const home = scratchFolder()
  const row = (config: string) => `- id: troupe\n  config: ${config}\n`
  writeFiles(home, {
    'profiles/a/cordis.patch.yml': row('{ turn: { mode: sideways } }'),
    'profiles/b/cordis.patch.yml': row('{ arena: { gitExecutable: no-such-git } }'),
    'profiles/c/cordis.patch.yml': row('{ turn: { apiKey: !!js process.env.KEY } }'),
  })
  expect((await doctor(home)).stdout).toMatch(
    /problem +config[^]*turn\.mode[^]*ok +config[^]*unchecked +config[^]*ok +git[^]*problem +git +.*"no-such-git" was not found[^]*Found 2 problems/,
  )
})
