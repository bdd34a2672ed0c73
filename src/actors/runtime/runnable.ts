import type { AnyStateMachine } from 'xstate'
import type * as z from 'zod'
import type { Lifecycle } from '../../machines/lifecycle/states.ts'
import type { RunScope } from './run-scope.ts'
import type { RunSpec } from './run-spec.ts'

/** The part of a workflow that the supervisor needs to run it and to restore it. */
export interface Runnable<Spec extends RunSpec = RunSpec> {
  /** Stored with each run, so it never changes. */
  kind: string
  /** Reads the spec of every release. */
  specSchema: z.ZodType<Spec>
  /** It takes its context as input. */
  chart: AnyStateMachine
  /** Of the chart and the charts that it spawns. */
  version: number
  /** Reads the context of every version up to this one. */
  contextSchema: z.ZodType<Lifecycle>
  newContext(spec: Spec): Lifecycle
  /** The chart with its effects. */
  provide(run: RunScope, spec: Spec): AnyStateMachine
}
