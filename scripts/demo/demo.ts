import type { Script } from '../../test/support/scripted-model.ts'

export interface Demo {
  /** A folder of examples/. */
  example: string
  config: object
  tool: string
  request: (hasRealModel: boolean) => object
  /** Plays Troupe's agents when there is no model. */
  standIn: Script
}
