import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { candidate, toyRegistration } from '../../scripts/harness/toy.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { checkRunners } from '../../src/actors/runs/doctor/cluster.ts'
import { arena, idle, writes } from '../support/arena-rig.ts'
import { setValue } from '../support/rig.ts'
import { scratchFolder, until } from '../support/scratch.ts'
import { onSlurm, runner, slurmRig, useCluster } from './cluster.ts'

const cluster = useCluster()

onSlurm('research runs as jobs, in the shared folder, and arguments and variables stay text', async () => {
  const text = `it's $(touch ran) "a\r\n#SBATCH --hold`
  const directory = join(scratchFolder(), "it's shared")
  const r = slurmRig({
    script: `[ "$1" = "$NOTE" ] && [ \${#1} = ${text.length} ] && [ "$CUDA_VISIBLE_DEVICES$A_TOKEN" = 0 ] || exit 1; pwd | grep -q shared || exit 2`,
    registration: {
      args: ['judge.sh', text],
      environment: { NOTE: text },
      runner: { ...runner('--gres=gpu:1'), directory },
    },
    moves: [setValue(5)],
  })
  vi.stubEnv('A_TOKEN', 'a secret')
  const run = await r.run()
  expect(run).toMatchObject({ verdict: 'improved', best: 5 })
  expect(run.verification!.runs.map(({ site }) => site)).toEqual(r.nodes().slice(-6))
  expect(['jobs', 'worktrees'].flatMap((name) => readdirSync(join(directory, name)))).toEqual([])
})

onSlurm('a node that is twice as fast is no gain in a comparison', async () => {
  // Another job takes the slow node for a moment after each run there, so a job that is free to goes elsewhere.
  const blocker = `/usr/bin/sbatch -Q --nodelist=$SLURMD_NODENAME --cpus-per-task=2 -o /dev/null --wrap 'sleep 1'`
  const first = join(scratchFolder(), 'first')
  const script = `[ -e ${first} ] || echo $SLURMD_NODENAME > ${first}
if grep -q $SLURMD_NODENAME ${first}; then ${blocker}; else value=$((value / 2)); fi`
  const r = slurmRig({ script })
  writeFiles(r.root, { 'candidate.json': `${candidate(10)}\n` })
  const { id, settled } = await r.troupe.start(
    'compare',
    { evaluator_id: toyRegistration.id, base: 'main' },
    r.caller,
  )
  await settled
  const { verdict, verification } = (await r.troupe.catalog.report(id)) as any
  expect([verdict, verification.estimate.gain]).toEqual(['noGainShown', 0])
  expect(new Set(verification.runs.map(({ value }: any) => value))).toEqual(new Set([10, 5]))
})

onSlurm("a match's checks run as jobs", async () => {
  const r = arena({ fixes: writes({ a: 'yes' }), idle }, { arena: { runner: runner(), finalRounds: 1 } })
  const match = await r.play({ checks: [{ command: `sh -c 'test -n "$SLURM_JOB_ID" && grep yes a'` }] })
  expect(match).toMatchObject({ winner: 'c1', contestants: [{ checks: [{ output: 'yes' }] }, {}] })
})

onSlurm("bad options are refused at the start, and by the doctor, in Slurm's words", async () => {
  const r = slurmRig({ registration: { runner: runner('--gres=gpu:4') } })
  await expect(r.start()).rejects.toThrow('Requested node configuration is not available')
  expect(
    await checkRunners(settingsSchema.parse({ arena: { runner: runner('--partition=none') } })),
  ).toMatchObject([{ status: 'problem', text: expect.stringContaining('nvalid partition') }])
  expect(await cluster.run('squeue', '--noheader')).not.toContain('troupe')
})

onSlurm.each([
  ['cannot give the sandbox', {}, "cannot give dsh's sandbox", ['/no/sandbox']],
  ['lacks the program', { command: 'no-such-program' }, 'could not be started', []],
  ['runs out of time', { command: 'sleep', args: ['300'] }, 'timed out after 1 s', []],
])('a run whose node %s says so before any agent starts', async (_, registration, reason, prefix) => {
  const r = slurmRig({ registration })
  r.ports.sandbox.confine = (argv) => ({
    argv: [...prefix, ...argv],
    wasDenied: () => false,
    failedToStart: () => false,
  })
  expect(await r.run({ timeout_ms: 1000 })).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining(reason),
  })
  expect(r.tasks).toEqual([])
})

onSlurm('a command that fails before its build runs again after it', async () => {
  const r = slurmRig({
    script: '[ -e build/out ] || exit 1',
    files: { '.gitignore': 'build', 'make.sh': 'mkdir -p build; touch build/out' },
    workspace: { caches: ['build'] },
    registration: { gates: [{ command: 'sh', args: ['make.sh'] }] },
  })
  writeFiles(r.root, { 'candidate.json': candidate(5) })
  const { id } = await r.troupe.start('compare', { evaluator_id: toyRegistration.id, base: 'main' }, r.caller)
  expect(await until(() => r.troupe.store.measurements.firstValue(id))).toMatchObject({ metric: 10 })
  await r.troupe.controls.cancel(id, 'person')
})
