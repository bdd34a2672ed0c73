import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, inject, test, vi } from 'vitest'
import { startCluster, type Cluster } from '../../scripts/harness/slurm.ts'
import { rig, type RigOptions } from '../support/rig.ts'
import { linesOf, scratchFolder, until } from '../support/scratch.ts'

export const onSlurm = test.runIf(inject('hasSlurm'))
export const runner = (...options: string[]) => ({ kind: 'slurm', options, pollMs: 500, lateFileMs: 2000 })

/** A cluster for this file's tests. */
export function useCluster() {
  const cluster = {} as Cluster
  beforeAll(async () => {
    if (!inject('hasSlurm')) return
    Object.assign(cluster, await startCluster())
    for (const [name, value] of Object.entries(cluster.env)) vi.stubEnv(name, value)
  })
  afterAll(() => cluster.stop?.())
  return cluster
}

/** Its evaluator logs its node, unless its files were spoiled on purpose, runs `script`, and prints `$value`. With `isHeld` it first waits for `release`. */
export function slurmRig({
  script = '',
  isHeld = false,
  ...options
}: RigOptions & { script?: string; isHeld?: boolean } = {}) {
  const [log, gate] = ['log', 'gate'].map((name) => join(scratchFolder(), name)) as [string, string]
  const judge = `value=$(tr -dc 0-9 < candidate.json); [ "$value" != 10 ] && [ "$value" != 5 ] || echo $SLURMD_NODENAME >> ${log}
${isHeld ? `echo waiting; until [ -e ${gate} ]; do sleep 0.1; done` : ''}
${script}
echo "distance: $value"`
  const registration = {
    command: 'sh',
    args: ['judge.sh'],
    evaluatorFiles: ['judge.sh'],
    metricParserVersion: 'auto-v1',
    repeats: 1,
    maxConfirmRuns: 6,
    runner: runner(),
    ...options.registration,
  }
  const r = rig({
    moves: [() => {}],
    ...options,
    files: { 'judge.sh': judge, ...options.files },
    registration,
  })
  return {
    ...r,
    registration,
    nodes: () => (existsSync(log) ? linesOf(log) : []),
    release: () => writeFileSync(gate, ''),
    baseline: (id: string) => until(() => r.troupe.store.measurements.get(id, 'baseline-1')),
    job: async (id: string) => (await r.troupe.catalog.report(id)).steps[0]?.job,
  }
}
