import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { TroupeError } from '../../src/actors/base/errors.ts'
import { removeTree } from '../../src/actors/base/files.ts'
import { listSome } from '../../src/actors/base/text.ts'
import { readJsonIfThere, writeJson } from './files.ts'
import { planSchema, type Plan } from './plan.ts'
import { readResults } from './results.ts'
import type { Task } from './tasks.ts'
import { baseOf } from './workspace.ts'

const storedSchema = z.object({ plan: planSchema, tasks: z.record(z.string(), z.string()) })

export function readPlan(out: string): Plan {
  const stored = readJsonIfThere(join(out, 'plan.json'), storedSchema)
  if (stored === undefined) throw new TroupeError(`${out} holds no benchmark.`, 'Give the --out of a run.')
  return stored.plan
}

/** What a result was measured under cannot change. Tasks, arms and repeats can be added. */
export async function fixPlan(out: string, plan: Plan, tasks: Task[]): Promise<void> {
  const path = join(out, 'plan.json')
  const stored = readJsonIfThere(path, storedSchema)
  const measured = new Set(readResults(out).map(({ task }) => task))
  const edited = tasks.filter((task) => stored?.tasks[task.id] !== digestOf(task))
  const changed = [
    ...planSchema.keyof().options.filter((key) => !isDeepStrictEqual(plan[key], stored?.plan[key])),
    ...edited.filter(({ id }) => measured.has(id)).map(({ id }) => `the task ${id}`),
  ]
  if (measured.size > 0 && changed.length > 0)
    throw new TroupeError(
      `${out} was begun with other settings: ${listSome(changed)}.`,
      'Repeat those in its plan.json, or give a new --out.',
    )
  for (const task of edited) await removeTree(baseOf(out, task).options.gitDir)
  const digests = Object.fromEntries(tasks.map((task) => [task.id, digestOf(task)]))
  writeJson(path, { plan, tasks: { ...stored?.tasks, ...digests } })
}

/** The same commit may come from another mirror. */
function digestOf(task: Task): string {
  return createHash('sha256')
    .update(JSON.stringify({ ...task, source: undefined }))
    .digest('hex')
}
