import type { AnyStateMachine } from 'xstate'
import type { z } from 'zod'
import type { Lifecycle } from '../../machines/lifecycle/states.ts'
import type { RunScope } from './run-scope.ts'

/** A kind of run, as the supervisor sees it. A `spec` is the JSON that was stored at the start. */
export interface Workflow {
  kind: string
  version: number
  /** Reads the context of every version up to this one. */
  contextSchema: z.ZodType<Lifecycle>
  newContext(spec: string): Lifecycle
  /** The chart with its effects. It takes its context as input. */
  provide(run: RunScope, spec: string): AnyStateMachine
}
