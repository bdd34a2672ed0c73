import type { Message } from '../../machines/base/message.ts'
import type { Usage } from '../../machines/base/prices.ts'
import type { Route } from '../base/ports.ts'
import type { TurnSettings } from '../config/turn.ts'
import type { Decision } from '../store/task-log.ts'

/** What the judge needs of the task that it decides for: its limits, and where to count and record. */
export interface JudgeAccount {
  settings: TurnSettings
  requests(role: 'jev'): number
  countRequest(role: 'jev', route: Route): void
  /** Returns the cost, or null if the model has no price. */
  addUsage(role: 'jev', route: Route, usage: Usage): number | null
  whyNotSpend(route: Route): Message | undefined
  /** Why Jev is no longer asked in this task. */
  whyJevStopped(): string | null
  stopJev(reason: string): void
  record(decision: Decision): void
}
