import type { DataFolder } from './data-folder.ts'
import type { Caller, Models } from './ports.ts'
import type { Settings } from './settings.ts'

/** What turning a request into a run's spec takes. */
export interface PlanningContext {
  caller: Caller
  models: Models
  folder: DataFolder
  settings: Settings
}
