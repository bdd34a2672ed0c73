// Recovery as on macOS, where `ps` is all the evidence there is.
import { spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { psTable } from '../../../src/actors/process/ps-table.ts'
import { setShellVariables } from '../../../src/host/compat/shell-variables.ts'
import { hang, rig, setValue } from '../../support/rig.ts'
import { isAlive, until } from '../../support/scratch.ts'

function sleeper(env: Record<string, string> = {}) {
  const child = spawn('sleep', ['300'], { detached: true, stdio: 'ignore', env: { ...process.env, ...env } })
  onTestFinished(() => void child.kill())
  return child.pid!
}

test("a resume ends a crash's commands by birth and its agents' by marker, and spares a reused pid", async () => {
  const processTable = psTable()
  const r = rig({ moves: [setValue(6), hang], processTable })
  const { id } = await r.start()
  await until(() => r.tasks.length === 2)
  await r.troupe.controls.pause(id, 'person')
  r.moves[1] = setValue(4)

  const [stranger, command] = [sleeper({ DSH_SESSION_ID: 'session-other' }), sleeper()]
  const agents = sleeper({ DSH_SESSION_ID: r.tasks[1]!.sessionId })
  const { processes } = r.troupe.store
  processes.add(id, { actor: 'attempt-2', pid: stranger, birth: 'Thu Jan  1 00:00:00 1970' })
  processes.add(id, { actor: 'attempt-2', pid: command, birth: await processTable.birthOf(command) })

  expect((await r.resume(id)).status).toBe('completed')
  expect([stranger, command, agents].map(isAlive)).toEqual([true, false, false])
})

test.each([
  ['ps', psTable()],
  ['no process table', null],
])('with %s, a cancel ends an evaluator that is at work, and leaves no worktree', async (_, processTable) => {
  const r = rig({ processTable, files: { 'judge.mjs': 'setInterval(() => {}, 99)' } })
  const { id } = await r.start()
  const { pid } = await until(() => r.troupe.store.processes.of(id)[0])
  await r.troupe.controls.cancel(id, 'person')
  expect([r.troupe.catalog.summary(id).status, isAlive(pid), r.worktrees()]).toEqual(['cancelled', false, []])
})

test("an agent's orphan is found by its command line when ps hides its environment", async () => {
  const r = rig({ moves: [hang], processTable: psTable() })
  const { id } = await r.start()
  await until(() => r.tasks.length === 1)
  await r.troupe.controls.pause(id, 'person')

  let shell: any
  const execute = ({ command }: { command: string }) =>
    spawn('bash', ['-c', command], { detached: true, stdio: 'ignore' })
  const tools = { get: () => ({ execute }), register: (tool: object) => (shell = tool) }
  setShellVariables({ ctx: { tools } } as any, r.tasks[0]!.env)
  const orphan = shell.execute({ command: 'sleep 300' })
  onTestFinished(() => void orphan.kill())
  writeFileSync(join(r.scratch, 'ps'), '#!/bin/sh\nshift; exec /bin/ps axww "$@"\n', { mode: 0o755 })
  vi.stubEnv('PATH', r.scratch + delimiter + process.env.PATH)
  onTestFinished(() => void vi.unstubAllEnvs())

  await r.troupe.controls.cancel(id, 'person')
  expect(isAlive(orphan.pid)).toBe(false)
})
