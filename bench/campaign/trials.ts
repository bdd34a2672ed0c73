// One scenario, interrupted at one point, and held to what an unbroken run of it did.
import { cpSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '../../src/actors/base/errors.ts'
import { present } from '../../src/machines/base/present.ts'
import type { Job, LifeReport } from './host-process.ts'
import type { Host } from './host.ts'
import { checkoutOf, entriesOf, leftoversIn, processesIn } from './project.ts'
import { dataIn, isMishap, repositoryIn, type Action, type ScenarioName } from './scenario.ts'
import { scenarios } from './scenarios.ts'
import { editedByTurn } from './turn-scenario.ts'

export interface Trial {
  /** Concurrent work may pass a point in one run and not in the next. */
  wasReached: boolean
  faults: string[]
}

export class Trials {
  /** Where each trial takes place. It is the same each time, since a run's spec holds its paths. */
  readonly folder: string
  readonly scenario: ScenarioName
  readonly #template: string
  readonly #host: Host
  #unbroken: LifeReport | undefined

  private constructor(host: Host, scratch: string, scenario: ScenarioName) {
    this.folder = join(scratch, scenario)
    this.#template = join(scratch, `${scenario}-template`)
    this.#host = host
    this.scenario = scenario
  }

  static async prepare(host: Host, scratch: string, scenario: ScenarioName): Promise<Trials> {
    const trials = new Trials(host, scratch, scenario)
    mkdirSync(trials.folder)
    await scenarios[scenario].prepare(trials.folder)
    rmSync(join(repositoryIn(trials.folder), '.git', 'hooks'), { recursive: true, force: true })
    cpSync(trials.folder, trials.#template, { recursive: true })
    trials.#unbroken = await trials.begin([])
    await host.stop()
    const { ending } = trials.unbroken.outcome
    if (!ending.startsWith('completed')) throw new Error(`The unbroken ${scenario} ended as ${ending}`)
    return trials
  }

  get unbroken(): LifeReport {
    return present(this.#unbroken)
  }

  /** The first life, from a fresh copy. Returns nothing if it crashed. */
  begin(interruptions: Job['interruptions']): Promise<LifeReport | undefined> {
    rmSync(this.folder, { recursive: true, force: true })
    cpSync(this.#template, this.folder, { recursive: true })
    return this.#host.live({ scenario: this.scenario, folder: this.folder, interruptions })
  }

  /** A later life, left to finish. */
  carryOn(): Promise<LifeReport | undefined> {
    return this.#host.live({ scenario: this.scenario, folder: this.folder, interruptions: [] })
  }

  async try(action: Action, point: string): Promise<Trial> {
    const faults: string[] = []
    let wasReached = true
    try {
      const first = await this.begin([{ action, point }])
      wasReached = first?.points.some(({ name }) => name === point) ?? true
      if (first !== undefined) faults.push(...this.#afterStop(action, first), ...(await this.endProcesses()))
      if (isMishap(action)) faults.push(...differs('The outcome', first?.outcome, this.unbroken.outcome))
      else if (action !== 'cancel') faults.push(...(await this.#finish()), ...(await this.endProcesses()))
      faults.push(...this.#traces())
    } catch (error) {
      faults.push(messageOf(error), ...(await this.endProcesses()))
    }
    return { wasReached, faults }
  }

  /** Those that a trial has left, each of which is a fault. */
  async endProcesses(): Promise<string[]> {
    const left = await processesIn(this.folder)
    for (const pid of left) process.kill(pid, 'SIGKILL')
    return left.map((pid) => `Process ${pid} is left.`)
  }

  #afterStop(action: Action, { atStop, started, outcome, faults }: LifeReport): string[] {
    if (atStop === undefined) return faults
    const whole = this.unbroken.outcome
    const status = action === 'pause' ? 'paused' : 'cancelled'
    // A request that comes once the ending is decided changes nothing.
    const cameTooLate = isDeepStrictEqual(outcome, whole)
    const kept = atStop.outcome.results.filter((line) => outcome.results.includes(line))
    return [
      ...faults,
      ...differs('The status', outcome.ending.split(':')[0], cameTooLate ? 'completed' : status),
      ...differs('The work started', started, atStop.started),
      ...differs('What stayed', kept, atStop.outcome.results),
      ...differs(
        'What no unbroken run gives',
        outcome.results.filter((line) => !whole.results.includes(line)),
        [],
      ),
    ]
  }

  async #finish(): Promise<string[]> {
    const { recordedBefore, started, outcome, faults } = present(await this.carryOn())
    const unrecorded = Object.entries(this.unbroken.started).map(([kind, count]) => [
      kind,
      count - (recordedBefore[kind] ?? 0),
    ])
    return [
      ...faults,
      ...differs('The outcome', outcome, this.unbroken.outcome),
      ...differs('The work done after the restore', started, Object.fromEntries(unrecorded)),
    ]
  }

  #traces(): string[] {
    const [root, data] = [repositoryIn(this.folder), dataIn(this.folder)]
    const checkout = (folder: string): object => ({
      ...checkoutOf(repositoryIn(folder)),
      ...(this.scenario === 'turn' && { [editedByTurn]: '' }),
    })
    return [
      ...differs('What is left', [...entriesOf(join(data, 'worktrees')), ...leftoversIn(root)], []),
      ...differs("The user's checkout", checkout(this.folder), checkout(this.#template)),
    ]
  }
}

function differs(what: string, actual: unknown, expected: unknown): string[] {
  if (isDeepStrictEqual(actual, expected)) return []
  return [`${what} is ${JSON.stringify(actual)}, and should be ${JSON.stringify(expected)}.`]
}
