import { join } from 'node:path'
import type { Ending } from '../../src/machines/lifecycle/ending.ts'
import type { Outcome, Work } from './outcome.ts'

export const scenarioNames = [
  'research',
  'noisy',
  'gated',
  'holdout',
  'match',
  'feature',
  'compare',
  'turn',
] as const
export type ScenarioName = (typeof scenarioNames)[number]

/** The world's faults. A run must carry on after each with no help. */
export const mishaps = ['outage', 'lock', 'suspend', 'fill', 'fill-around-database'] as const
export type Mishap = (typeof mishaps)[number]

export const actions = ['crash', 'pause', 'cancel', ...mishaps] as const
export type Action = (typeof actions)[number]

export const isMishap = (action: Action): action is Mishap => mishaps.some((mishap) => mishap === action)

export interface Scenario {
  /** Makes the repository, and whatever else each trial starts from. */
  prepare(folder: string): Promise<void>
  /** `limitMs` replaces the time limits of the run's agents and commands. */
  open(folder: string, limitMs?: number): Life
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
