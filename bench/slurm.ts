// How much sooner a run ends with six jobs in flight, and what a job costs the host. It needs root and Slurm.
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { attemptNumber, playedCaller, playedPorts } from '../scripts/harness/played-host.ts'
import { createRepository } from '../scripts/harness/repository.ts'
import { prepareSlurm, startCluster } from '../scripts/harness/slurm.ts'
import { withScratchFolder } from '../src/actors/base/files.ts'
import { settingsSchema } from '../src/actors/config/settings.ts'
import { Troupe } from '../src/actors/runs/troupe.ts'

const attempts = 24

const obstacle = prepareSlurm()
if (obstacle !== undefined) throw new Error(`There is no cluster, because ${obstacle}.`)
const cluster = await startCluster()
Object.assign(process.env, cluster.env)

/** Every attempt is worse than the baseline, so each is measured once. */
function measure(jobsAtOnce: number): Promise<Record<string, number>> {
  return withScratchFolder(tmpdir(), async (scratch) => {
    const root = createRepository(join(scratch, 'repo'), {
      value: '0',
      'judge.sh': 'sleep 10; echo loss: $(cat value)',
    })
    const evaluator = {
      id: 'loss',
      command: 'sh',
      args: ['judge.sh'],
      metricName: 'loss',
      metricDirection: 'minimize',
      metricParserVersion: 'auto-v1',
      evaluatorFiles: ['judge.sh'],
      repeats: 1,
      maxParallelMeasurements: jobsAtOnce,
      runner: { kind: 'slurm' },
    }
    let began: number | undefined
    const ports = playedPorts((task) => ({ write }) => {
      began ??= performance.now()
      write({ value: String(attemptNumber(task)) })
    })
    const settings = settingsSchema.parse({
      research: { evaluatorRegistrations: [evaluator], maxParallel: 6 },
    })
    const troupe = new Troupe({ dataPath: join(scratch, 'troupe'), settings, ports })
    const request = {
      objective: 'Lower the loss',
      run_tag: 'bench',
      evaluator_id: 'loss',
      mutable_globs: ['value'],
      max_experiments: attempts,
      parallel: jobsAtOnce,
    }
    const [start, load] = [performance.now(), performance.eventLoopUtilization()]
    const { id, settled } = await troupe.start('research', request, playedCaller(root))
    await settled
    const [end, jobs] = [performance.now(), troupe.store.measurements.count(id)]
    const result = {
      'jobs at once': jobsAtOnce,
      attempts: troupe.store.attempts.count(id),
      jobs,
      's for the attempts': Math.round((end - (began ?? start)) / 1000),
      's in all': Math.round((end - start) / 1000),
      "ms of the host's thread a job": Math.round(performance.eventLoopUtilization(load).active / jobs),
    }
    await troupe.close()
    return result
  })
}

try {
  console.table([await measure(6), await measure(1)])
} finally {
  await cluster.stop()
}
