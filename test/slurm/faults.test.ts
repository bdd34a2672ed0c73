import { globSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished } from 'vitest'
import { toyRegistration } from '../../scripts/harness/toy.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { fullReport } from '../../src/host/render/report.ts'
import { scratchFolder, until } from '../support/scratch.ts'
import { onSlurm, slurmRig, useCluster } from './cluster.ts'

const cluster = useCluster()
const listed = () => cluster.run('squeue', '--noheader', '--format=%T').catch(() => 'no answer')
const setPartition = (state: string) =>
  cluster.run('scontrol', 'update', 'partitionname=main', `state=${state}`)

async function withoutController(work: () => unknown) {
  const hold = join(cluster.folder, 'hold')
  writeFileSync(hold, '')
  await cluster.run('scontrol', 'shutdown', 'slurmctld')
  await until(async () => (await listed()) === 'no answer')
  await work()
  rmSync(hold)
  await until(async () =>
    /^((idle|mixed)\n?)+$/.test(await cluster.run('sinfo', '-h', '-o', '%T').catch(() => '')),
  )
}

onSlurm.each([
  'before sbatch',
  'after sbatch',
  'in the queue',
  'while it runs',
  'until Slurm has forgotten it',
])('a job is paid for once, though its host is killed %s', async (moment) => {
  const r = slurmRig({ isHeld: true })
  const bin = scratchFolder()
  const sbatch = `${join(cluster.folder, 'bin/sbatch')} "$@"`
  const trap =
    { 'before sbatch': 'kill -9 $PPID', 'after sbatch': `${sbatch}; kill -9 $PPID` }[moment] ?? sbatch
  writeFileSync(join(bin, 'sbatch'), `#!/bin/sh\ncase "$*" in *--test-only) ${sbatch};; *) ${trap};; esac`, {
    mode: 0o755,
  })
  const settings = settingsSchema.parse({
    research: { evaluatorRegistrations: [{ ...toyRegistration, ...r.registration }] },
  })
  if (moment === 'in the queue') await setPartition('down')
  const input = JSON.stringify({ dataPath: r.dataPath, root: r.root, settings })
  const env = { PATH: bin + delimiter + process.env.PATH }
  const host = execa(process.execPath, [join(import.meta.dirname, 'host.ts'), input], { env, reject: false })
  onTestFinished(() => void host.kill('SIGKILL'))

  if (!moment.endsWith('sbatch')) {
    await until(async () =>
      moment === 'in the queue' ? (await listed()) === 'PENDING' : r.nodes().length > 0,
    )
    host.kill('SIGKILL')
  }
  expect(await host).toMatchObject({ signal: 'SIGKILL' })
  if (moment.includes('forgotten')) {
    r.release()
    await until(async () => (await listed()) === '')
    await withoutController(() =>
      globSync(join(cluster.folder, 'state/job_state*')).forEach((path) => rmSync(path)),
    )
    expect(await cluster.run('squeue', '--noheader', '--states=all')).toBe('')
  }

  const { id } = r.troupe.catalog.list()[0]!
  await r.troupe.controls.resume(id, 'person')
  if (!moment.includes('forgotten')) await until(() => r.job(id))
  await setPartition('up')
  r.release()
  expect(await r.baseline(id)).toMatchObject({ metric: 10 })
  await r.troupe.controls.cancel(id, 'person')
  expect(r.nodes()).toHaveLength(1)
})

onSlurm('a pause leaves the job running, and a cancel ends it and waits', async () => {
  const r = slurmRig({ isHeld: true })
  const { id } = await r.start()
  await until(async () =>
    /Slurm job: \d+, RUNNING, n\d\n  waiting/.test(await fullReport(await r.troupe.catalog.report(id))),
  )
  await r.troupe.controls.pause(id, 'person')
  expect(await listed()).toBe('RUNNING')
  await r.troupe.controls.cancel(id, 'person')
  expect([await listed(), r.worktrees(), r.troupe.catalog.summary(id).status]).toEqual(['', [], 'cancelled'])
})

onSlurm('the command of a node that goes down runs again, in a clean checkout', async () => {
  const r = slurmRig({ isHeld: true })
  const { id } = await r.start()
  const [node] = await until(() => r.nodes().length > 0 && r.nodes())
  const before = r.worktrees()
  await cluster.run('scontrol', 'update', `nodename=${node}`, 'state=down', 'reason=test')
  await until(() => r.nodes().length === 2)
  expect(r.worktrees()).not.toContain(before[0])
  r.release()
  expect(await r.baseline(id)).toMatchObject({ metric: 10, site: r.nodes()[1] })
  await r.troupe.controls.cancel(id, 'person')
})

onSlurm('a run waits out a restart of the controller, and a result that shows late', async () => {
  const r = slurmRig({ isHeld: true })
  const { id } = await r.start()
  await until(() => r.nodes().length > 0)
  await withoutController(() => until(async () => (await r.job(id))?.reason?.includes('Unable to contact')))

  await r.troupe.controls.pause(id, 'person')
  r.release()
  await until(async () => (await listed()) === '')
  const [stdout] = globSync(join(r.dataPath, 'jobs/*/*/stdout')) as [string]
  renameSync(stdout, `${stdout}.late`)
  await r.troupe.controls.resume(id, 'person')
  await until(async () => (await r.job(id))?.state === 'COMPLETED')
  renameSync(`${stdout}.late`, stdout)
  expect(await r.baseline(id)).toMatchObject({ metric: 10 })
  await r.troupe.controls.cancel(id, 'person')
  expect(r.nodes()).toHaveLength(1)
})
