import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { install, pack } from '../../scripts/harness/dsh.ts'
import { messageOf } from '../../src/actors/base/errors.ts'
import { count, dollars } from '../../src/machines/base/amounts.ts'
import { attempt, templateHome, type Bench } from './attempt.ts'
import { gradeLocal, requireFailingBase } from './grade-local.ts'
import type { Arm } from './plan.ts'
import { caseFolder, readResult, saveResult, type CaseKey, type CaseResult } from './results.ts'
import type { Task } from './tasks.ts'
import { baseOf, fetchBase } from './workspace.ts'

export interface Schedule {
  tasks: Task[]
  arms: Arm[]
  repeats: number
  parallel: number
  /** A packed dsh-troupe, in place of this checkout. */
  plugin?: string
}

interface Case {
  task: Task
  key: CaseKey
}

/** A wrong key or a provider that is down fails every case, and some of them at a cost. */
const mostFaultsInARow = 3

/** Returns how many cases are still unfinished. */
export async function runCases(bench: Bench, schedule: Schedule): Promise<number> {
  const { out, plan, signal } = bench
  const isOpen = ({ task, key }: Case): boolean => {
    const result = readResult(out, key)
    return result === undefined || (task.grading !== undefined && result.resolved === null)
  }
  const open = casesOf(schedule).filter(isOpen)
  console.error(
    `${count(open.length, 'case')} to run, capped at ${dollars(open.length * plan.maxUsd)} in all.`,
  )
  if (open.length === 0) return 0

  await installOnce(out, schedule.plugin)
  const queue = open.values()
  let faults = 0
  async function work(): Promise<void> {
    for (const { task, key } of queue) {
      if (signal.aborted || faults >= mostFaultsInARow) return
      const name = `${key.task} ${key.arm} ${key.repeat}`
      try {
        const { end, resolved, spend } = await finish(bench, { task, key })
        const verdict = resolved === null ? 'not graded' : resolved ? 'resolved' : 'not resolved'
        console.error(`${name}: ${end}, ${verdict}, ${dollars(spend.usd)}`)
        faults = 0
      } catch (error) {
        console.error(`${name}: unfinished. ${signal.aborted ? 'It was interrupted.' : messageOf(error)}`)
        faults += 1
      }
    }
  }
  await Promise.all(Array.from({ length: schedule.parallel }, work))
  return open.filter(isOpen).length
}

/** Every task is tried before any is paid for. */
export async function prepareTask({ out, signal }: Bench, task: Task): Promise<void> {
  const base = baseOf(out, task)
  await fetchBase(base, task, signal)
  if (task.grading) await requireFailingBase(base, task, task.grading, signal)
}

/** A task's arms run close together, and take turns to go first: providers' speeds drift, and caches warm up. */
function casesOf({ tasks, arms, repeats }: Schedule): Case[] {
  return Array.from({ length: repeats }).flatMap((_, round) =>
    tasks.flatMap((task, index) => {
      const first = (round + index) % arms.length
      return [...arms.slice(first), ...arms.slice(0, first)].map((arm) => ({
        task,
        key: { task: task.id, arm, repeat: round + 1 },
      }))
    }),
  )
}

/** The result is saved before it is graded, so a grading that is interrupted costs no second attempt. */
async function finish(bench: Bench, { task, key }: Case): Promise<CaseResult> {
  const { out, signal } = bench
  const result = readResult(out, key) ?? (await attempt(bench, task, key))
  saveResult(out, result)
  if (task.grading === undefined) return result
  const { log, ...grade } = await gradeLocal(baseOf(out, task), task, task.grading, result, signal)
  writeFileSync(join(caseFolder(out, key), 'tests.log'), log)
  saveResult(out, { ...result, ...grade })
  return { ...result, ...grade }
}

/** A resumed benchmark keeps the build of Troupe that it began with. */
async function installOnce(out: string, plugin: string | undefined): Promise<void> {
  const done = join(templateHome(out), 'installed')
  if (existsSync(done)) return
  await install(templateHome(out), 'headless', plugin ?? (await pack(out)))
  writeFileSync(done, '')
}
