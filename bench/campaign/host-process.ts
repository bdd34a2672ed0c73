// The process in which Troupe lives during a trial. A crash is a SIGKILL of it, at the very point.
import { openDataFolder } from '../../src/actors/base/data-folder.ts'
import { messageOf } from '../../src/actors/base/errors.ts'
import type { Ending } from '../../src/machines/lifecycle/ending.ts'
import { growLog } from './full-disk.ts'
import { cause, tightLimitMs } from './mishaps.ts'
import type { Outcome, Work } from './outcome.ts'
import { commandStarted, exposePoints, listenForPoints } from './points.ts'
import { dataIn, isMishap, type Action, type ScenarioName } from './scenario.ts'
import { scenarios } from './scenarios.ts'

export interface Point {
  /** Such as `wrote attempts #2`. */
  name: string
  /** The stored states when it was reached. */
  states: string[]
}

export interface Job {
  scenario: ScenarioName
  folder: string
  /** Each is done when its point is reached. */
  interruptions: { action: Action; point: string }[]
}

export interface LifeReport {
  points: Point[]
  /** As whoever waits for the work hears it. */
  ending: Ending | undefined
  recordedBefore: Work
  started: Work
  outcome: Outcome
  /** How things stood when a pause or a cancel came. */
  atStop?: { started: Work; outcome: Outcome }
  faults: string[]
}

async function live({ scenario, folder, interruptions }: Job): Promise<LifeReport> {
  const isSuspended = interruptions.some(({ action }) => action === 'suspend')
  const life = scenarios[scenario].open(folder, isSuspended ? tightLimitMs : undefined)
  const { started, faults } = life
  const recordedBefore = life.recorded()
  const points: Point[] = []
  const seen = new Map<string, number>()
  let atStop: LifeReport['atStop']
  let endMishap: (() => void) | undefined
  let stopping: Promise<void> | undefined

  if (interruptions.some(({ action }) => action === 'fill-around-database'))
    growLog(openDataFolder(dataIn(folder)).database)
  listenForPoints((label) => {
    if (label === commandStarted) started.commands = (started.commands ?? 0) + 1
    seen.set(label, (seen.get(label) ?? 0) + 1)
    const name = `${label} #${seen.get(label)}`
    points.push({ name, states: life.states() })
    const action = interruptions.find(({ point }) => point === name)?.action
    if (action === 'crash') process.kill(process.pid, 'SIGKILL')
    else if (action !== undefined && isMishap(action)) endMishap = cause(action, folder)
    else if (action !== undefined) {
      // As soon as any request could come: none can in the middle of synchronous code.
      stopping = Promise.resolve().then(() => {
        atStop = { started: { ...started }, outcome: life.outcome() }
        return life.stop(action)
      })
    }
  })
  try {
    const ending = await life.work()
    await stopping
    endMishap?.()
    return { points, ending, recordedBefore, started, outcome: life.outcome(), atStop, faults }
  } finally {
    listenForPoints(undefined)
    endMishap?.()
    await life.close()
  }
}

exposePoints()
process.on('message', (job: Job) => {
  live(job).then(
    (report) => process.send?.(report),
    (error: unknown) => process.send?.({ error: messageOf(error) }),
  )
})
