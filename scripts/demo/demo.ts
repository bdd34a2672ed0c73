import type { Script } from '../harness/scripted-model.ts'

export interface Demo {
  kind: 'research' | 'arena'
  /** A folder of examples/. */
  example: string
  config: (hasRealModel: boolean) => object
  tool: string
  request: (hasRealModel: boolean) => Record<string, string | number | string[]>
  /** Plays Troupe's agents when there is no model. */
  standIn: Script
}

export interface Stage {
  demo: Demo
  request: ReturnType<Demo['request']>
  home: string
  repository: string
  /** The stand-in's address, or `own`. */
  model: string
}
