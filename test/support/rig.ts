// Troupe's actors over real git, SQLite and processes. Only the host is played: an agent is a function.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import {
  attemptNumber,
  playedCaller,
  playedPorts,
  type Hands,
  type Move,
} from '../../scripts/harness/played-host.ts'
import { createRepository, git, type Files } from '../../scripts/harness/repository.ts'
import { candidate, toyFiles, toyRegistration, toyRequest } from '../../scripts/harness/toy.ts'
import type { AgentTask, Caller } from '../../src/actors/base/ports.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import type { ProcessTable } from '../../src/actors/process/process-table.ts'
import type { RunReport } from '../../src/actors/runs/catalog.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'
import type { ResearchDetails } from '../../src/actors/workflows/research/details.ts'
import { scratchFolder } from './scratch.ts'

export type { Hands, Move }

export const setValue =
  (value: number): Move =>
  ({ write }) => {
    write({ 'candidate.json': candidate(value) })
    return `Set the value to ${value}`
  }

export const hang: Move = ({ untilStopped }) => untilStopped()

export interface RigOptions {
  files?: Files
  folderName?: string
  /** One for each attempt. */
  moves?: Move[]
  /** A contestant's move, by its model. */
  players?: Record<string, Move>
  arena?: object
  prices?: object
  registration?: object
  research?: object
  workspace?: object
  retention?: object
  notify?: object
  processTable?: ProcessTable | null
}

export function rig(options: RigOptions = {}) {
  const scratch = scratchFolder()
  const root = createRepository(join(scratch, options.folderName ?? 'repo'), {
    ...toyFiles,
    ...options.files,
  })
  const dataPath = join(scratch, options.folderName ? `${options.folderName} home` : 'home', 'troupe')
  const moves = options.moves ?? [setValue(5)]
  const tasks: AgentTask[] = []

  const ports = playedPorts((task) => {
    tasks.push(task)
    return options.players?.[task.route.model] ?? moves[attemptNumber(task) - 1]!
  })
  const caller = playedCaller(root)

  /** Another host, or the CLI, on the same data. */
  function open(changes: RigOptions = {}) {
    const { registration, research, arena, prices, workspace, retention, notify, processTable } = {
      ...options,
      ...changes,
    }
    const evaluatorRegistrations = [{ ...toyRegistration, command: process.execPath, ...registration }]
    const settings = settingsSchema.parse({
      research: { evaluatorRegistrations, terminationGraceMs: 200, ...research },
      arena: { terminationGraceMs: 200, maxRetries: 0, ...arena },
      prices,
      workspace,
      retention,
      notify,
    })
    const opened = new Troupe({ dataPath, settings, ports, processTable })
    onTestFinished(() => opened.close())
    return opened
  }

  const troupe = open()
  const start = (request: object = {}, as: Partial<Caller> = {}, host = troupe) =>
    host.start('research', { ...toyRequest, max_experiments: moves.length, ...request }, { ...caller, ...as })

  return {
    scratch,
    root,
    dataPath,
    moves,
    tasks,
    caller,
    ports,
    troupe,
    open,
    start,
    async run(request: object = {}, as: Partial<Caller> = {}, host = troupe) {
      const { id, settled } = await start(request, as, host)
      await settled
      return (await troupe.catalog.report(id)) as RunReport & ResearchDetails
    },
    async resume(id: string, host = troupe) {
      await (
        await host.controls.resume(id, 'person')
      ).settled
      return (await host.catalog.report(id)) as any
    },
    git: (...args: string[]) => git(root, ...args),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    worktrees: () =>
      readdirSync(join(dataPath, 'worktrees')).map((name) => join(dataPath, 'worktrees', name)),
  }
}

/** For a test that is not about measuring: it evaluates the baseline and each gain only once. */
export const quickRig = (options: RigOptions = {}) =>
  rig({ ...options, registration: { repeats: 1, ...options.registration } })

export const outcomes = (report: { attempts: { outcome: string }[] }) =>
  report.attempts.map(({ outcome }) => outcome)
