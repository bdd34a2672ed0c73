import { join } from 'node:path'
import type { Ending } from '../../src/machines/lifecycle/ending.ts'
import type { Outcome, Work } from './outcome.ts'

export const scenarioNames = ['research', 'noisy', 'gated', 'match', 'compare', 'turn'] as const
export type ScenarioName = (typeof scenarioNames)[number]

/** The last two leave the disk full until the work has come to rest. */
export const actions = ['crash', 'pause', 'cancel', 'fill', 'fill-around-database'] as const
export type Action = (typeof actions)[number]

export interface Scenario {
  /** Makes the repository, and whatever else each trial starts from. */
  prepare(folder: string): Promise<void>
  open(folder: string): Life
}

/** One host's time with the work. */
export interface Life {
  /** Begins the work, or carries on with what an earlier life left. Gives nothing if that had ended. */
  work(): Promise<Ending | undefined>
  stop(action: 'pause' | 'cancel'): Promise<void>
  /** What this life has started. */
  started: Work
  /** What must never be started again. */
  recorded(): Work
  outcome(): Outcome
  /** The stored status, and the states within it. */
  states(): string[]
  faults: string[]
  close(): Promise<void>
}

export const repositoryIn = (folder: string): string => join(folder, 'repo')
export const dataIn = (folder: string): string => join(folder, 'troupe')
