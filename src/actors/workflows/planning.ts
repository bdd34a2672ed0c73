import type { DataFolder } from '../base/data-folder.ts'
import type { Caller, Models } from '../base/ports.ts'
import type { Settings } from '../config/settings.ts'

/** What turning a request into a run's spec takes. */
export interface PlanningContext {
  caller: Caller
  models: Models
  folder: DataFolder
  settings: Settings
}
