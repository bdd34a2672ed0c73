import type { Message } from '../../machines/base/message.ts'
import type { Command } from '../../machines/lifecycle/commands.ts'
import type { DataFolder } from '../base/data-folder.ts'
import type { Ports } from '../base/ports.ts'
import type { Stopwatch } from '../base/stopwatch.ts'
import type { Settings } from '../config/settings.ts'
import type { Reaper } from '../process/reaper.ts'
import type { Store } from '../store/store.ts'
import type { InFlight } from './in-flight.ts'
import type { Waits } from './waits.ts'

/** What a run's effects have to work with. */
export interface RunScope {
  runId: string
  store: Store
  folder: DataFolder
  ports: Ports
  settings: Settings
  reaper: Reaper
  inFlight: InFlight
  /** Saves the snapshot of the whole actor tree. If that fails, the run stops and this throws. */
  save: () => void
  send: (command: Command) => void
  log: (text: Message) => void
  /** Stops the actor at once, with no further save. */
  halt: (error: unknown) => void
  /** The time that the run has been at work, over all its hosts. */
  time: Stopwatch
  waits: Waits
}
