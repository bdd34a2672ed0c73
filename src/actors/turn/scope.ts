import type { Fact } from '../../machines/session/facts.ts'
import type { Evidence } from '../../machines/turn/evidence.ts'
import type { DataFolder } from '../base/data-folder.ts'
import type { Conversation, Ports } from '../base/ports.ts'
import type { Settings } from '../config/settings.ts'
import type { Decide } from '../judge/decide.ts'
import type { EffectScope } from '../runtime/effect.ts'
import type { Preferences } from '../store/preferences.ts'
import type { Store } from '../store/store.ts'
import type { Changes } from './changes.ts'
import type { Ledger } from './ledger.ts'
import type { Subagents } from './subagents.ts'
import type { Task } from './task.ts'

/** The services that all turns share. */
export interface TurnServices {
  store: Store
  folder: DataFolder
  ports: Ports
  settings: Settings
  preferences: Preferences
  ledger: Ledger
}

/** What a turn's effects have to work with. */
export interface TurnScope extends TurnServices, EffectScope {
  task: Task
  /** The task's request, with what the user has added in this turn. */
  request: () => string
  conversation: Conversation
  subagents: Subagents
  changes: Changes
  decide: Decide
  evidence: Evidence
  /** Adds to the evidence now, and to the database with the next save. */
  addFact: (fact: Fact) => void
}
