import { existsSync, mkdirSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parse } from 'yaml'
import { z } from 'zod'
import { TroupeError } from '../../src/actors/base/errors.ts'
import { isInside } from '../../src/actors/base/files.ts'
import { turnSettingsSchema } from '../../src/actors/config/turn.ts'
import { tryLock } from '../../src/actors/store/file-lock.ts'
import { count } from '../../src/machines/base/amounts.ts'
import type { Bench } from './attempt.ts'
import { readInput } from './files.ts'
import type { RunOptions } from './options.ts'
import { configSchema, planSchema, requirePrice } from './plan.ts'
import { report } from './report.ts'
import { prepareTask, runCases } from './run.ts'
import { fixPlan } from './stored-plan.ts'
import { readTasks } from './tasks.ts'

export async function start(tasksFile: string, options: RunOptions, signal: AbortSignal): Promise<void> {
  const tasks = readTasks(tasksFile, options)
  const plan = planSchema.strip().parse({ ...options, ...readYaml(options.config, configSchema) })
  const dshSettings = readYaml(options.dshSettings, z.looseObject({}))
  const jevKey = process.env.JEV_API_KEY?.trim() ?? ''
  requirePrice(plan, plan)
  if (options.arms.includes('troupe-jev')) {
    if (jevKey === '')
      throw new TroupeError(
        'The arm troupe-jev has no key.',
        'Set JEV_API_KEY, or leave the arm out with --arms.',
      )
    requirePrice(plan, { provider: 'jev', model: turnSettingsSchema.parse(plan.turn).jevModel })
  }

  const bench: Bench = { out: outputFolder(options.out), plan, dshSettings, jevKey, signal }
  const { out } = bench
  const lock = tryLock(join(out, 'lock'))
  if (lock === undefined)
    throw new TroupeError(`Another benchmark is running in ${out}.`, 'Wait for it, or give another --out.')
  try {
    await fixPlan(out, plan, tasks)
    for (const task of tasks) await prepareTask(bench, task)
    const unfinished = await runCases(bench, {
      ...options,
      tasks,
      plugin: options.plugin && resolve(options.plugin),
    })
    console.log(report(out))
    if (unfinished > 0)
      throw new TroupeError(`Unfinished: ${count(unfinished, 'case')}.`, 'The same command takes them up.')
  } finally {
    lock.release()
  }
}

function readYaml<Value>(path: string | undefined, schema: z.ZodType<Value>): Value {
  return path === undefined ? schema.parse({}) : readInput(path, (text) => schema.parse(parse(text) ?? {}))
}

function outputFolder(path: string): string {
  mkdirSync(path, { recursive: true })
  const out = realpathSync(path)
  if (!['/tmp', tmpdir()].some((folder) => existsSync(folder) && isInside(realpathSync(folder), out)))
    return out
  throw new TroupeError(
    `${out} is in the temporary folder, where dsh's sandbox lets an agent rewrite its own results.`,
    'Give an --out elsewhere.',
  )
}
