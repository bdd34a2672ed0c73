import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { projectRoot } from '../support/dsh.ts'
import { hang, rig, setValue } from '../support/rig.ts'
import { until } from '../support/scratch.ts'

const cliFor =
  (env: Record<string, string>) =>
  (...args: string[]) =>
    execa(process.execPath, [join(projectRoot, 'src/host/cli.ts'), ...args], { env, reject: false })

test('runs are listed newest first, through a DSH_HOME that is relative to the shell', async () => {
  const r = rig({ moves: [setValue(5), setValue(20), () => '\u001B[2Jcleared'] })
  const [older, newer] = [await r.run(), await r.run({ run_tag: 'second', max_experiments: 1 })]
  const cli = cliFor({ DSH_HOME: 'home', PWD: r.scratch })

  expect(JSON.parse((await cli('runs', '--json')).stdout)).toMatchObject(
    [newer, older].map(({ id }) => ({ id, kind: 'research', status: 'completed' })),
  )
  expect(JSON.parse((await cli('show', older.id, '--json')).stdout)).toMatchObject({
    baseline: 7,
    best: 2,
    attempts: [
      { outcome: 'kept', metric: 2, reason: 'It improved on 7.' },
      { outcome: 'rejected', metric: 17 },
      { outcome: 'failed', metric: null, hypothesis: 'cleared' },
    ],
  })
})

test('a failure exits with 1 and a wrong command line with 2, each with its cause on stderr', async () => {
  const r = rig({ moves: [setValue(20)] })
  const { id } = await r.run()
  const cli = cliFor({ DSH_HOME: dirname(r.dataPath) })
  const failure = (exitCode: number, cause: string) => ({
    exitCode,
    stdout: '',
    stderr: expect.stringContaining(cause),
  })
  expect(await cli('apply', id)).toMatchObject(failure(1, 'has kept nothing'))
  expect(await cli('diff', id, '7')).toMatchObject(failure(1, 'no attempt "7"'))
  expect(await cli('show', 'r-0')).toMatchObject(failure(1, 'There is no run'))
  expect(await cli('show')).toMatchObject(failure(2, "missing required argument 'id'"))
})

test('with no dsh running, it cancels a paused run and cleans up after it', async () => {
  const r = rig({ moves: [setValue(5), hang] })
  const { id } = await r.start()
  await until(() => r.tasks.length === 2)
  const cli = cliFor({ DSH_HOME: dirname(r.dataPath) })
  expect((await cli('discard', id)).stderr).toContain('Cancel it first')

  await r.troupe.close()
  expect((await cli('cancel', id)).stdout).toContain('is cancelled')
  expect(r.worktrees()).toEqual([])
  expect(r.git('log', '--format=%s', 'main..autoresearch/toy-1')).toBe('Set the value to 5')
})
