import { join } from 'node:path'
import { expect, test } from 'vitest'
import { repositoryConfigSchema } from '../../../src/actors/config/repository-config.ts'
import { runnerSchema } from '../../../src/actors/config/runner.ts'
import { slotLine, slotLineSchema } from '../../../src/actors/config/slot-lines.ts'
import { typedEvaluator } from '../../../src/host/cli/evaluator-options.ts'
import { checkDisk } from '../../../src/actors/runs/doctor/cluster.ts'
import { toyRegistration } from '../../../scripts/harness/toy.ts'
import { outcomes, rig, setValue } from '../../support/rig.ts'
import { linesOf, scratchFolder } from '../../support/scratch.ts'
import { turnRig } from '../../support/turn-rig.ts'

test('no two measurements of any run share a slot, and a faster slot is no gain', async () => {
  const folder = scratchFolder()
  const judge = `mkdir ${folder}/$GPU || echo shared >> ${folder}/log; echo $GPU $TROUPE_SLOT >> ${folder}/log
sleep 0.1; rmdir ${folder}/$GPU; [ $GPU = fast ] && echo distance: 50 || echo distance: 100`
  const r = rig({
    files: { 'judge.sh': judge },
    registration: {
      command: 'sh',
      args: ['judge.sh'],
      evaluatorFiles: ['judge.sh'],
      metricParserVersion: 'auto-v1',
      repeats: 1,
      slots: [{ GPU: 'slow' }, { GPU: 'fast' }],
    },
    research: { maxActiveRunsPerRepository: 2 },
    moves: [1, 2, 3].map((value) => setValue(value)),
  })
  const runs = await Promise.all(['a', 'b'].map((run_tag) => r.run({ run_tag, parallel: 3 })))
  expect(runs.flatMap(outcomes)).toEqual(Array(6).fill('rejected'))
  expect(new Set(linesOf(join(folder, 'log')))).toEqual(new Set(['slow 0', 'fast 1']))
})

test.each(['main', '--arr=1-3', '-Jname', '--wait'])("%s is refused as a runner's option", (option) => {
  expect(runnerSchema.safeParse({ kind: 'slurm', options: ['--wait-all-nodes=1'] }).success).toBe(true)
  expect(runnerSchema.safeParse({ kind: 'slurm', options: [option] }).success).toBe(false)
})

test.each([{ runner: { kind: 'slurm' } }, { slots: [{ LD_PRELOAD: 'a.so' }] }])(
  'troupe.yml cannot give %j',
  (keys) => {
    const isValid = (more: object) =>
      repositoryConfigSchema.safeParse({
        research: { evaluatorRegistrations: [{ ...toyRegistration, ...more }] },
      }).success
    expect([isValid({}), isValid(keys)]).toEqual([true, false])
  },
)

test('the doctor says when the database is on NFS', () => {
  expect(checkDisk(scratchFolder())).toEqual([])
  expect(checkDisk(scratchFolder(), () => 0x6969)).toMatchObject([{ status: 'problem' }])
})

test('a typed slot is a line of variables', () => {
  const slot = { GPU: '0,1', NOTE: 'a b=c' }
  expect(slotLineSchema.parse(slotLine(slot))).toEqual(slot)
  expect(typedEvaluator({ run: 'train', slot: ['GPU=0', 'GPU=1'] }, '.').slots).toEqual([
    { GPU: '0' },
    { GPU: '1' },
  ])
  for (const line of ['0', 'LD_PRELOAD=a.so']) expect(slotLineSchema.safeParse(line).success).toBe(false)
})

test('the page cannot register an evaluator whose variables would reach the sandbox', () => {
  const { preferences } = turnRig().troupe()
  const register = (environment: object) => preferences.register({ ...toyRegistration, environment })
  expect(register({ OMP_NUM_THREADS: '1' }).id).toBe(toyRegistration.id)
  expect(() => register({ LD_PRELOAD: 'a.so' })).toThrow("would reach the sandbox's own program")
})
