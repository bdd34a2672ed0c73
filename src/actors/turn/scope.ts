import type { Evidence } from '../../machines/turn/evidence.ts'
import type { Fact } from '../../machines/turn/facts.ts'
import type { DataFolder } from '../data-folder.ts'
import type { Decide } from '../judge/decide.ts'
import type { Conversation, Ports } from '../ports.ts'
import type { Preferences } from '../preferences.ts'
import type { Settings } from '../settings.ts'
import type { Store } from '../store/store.ts'
import type { EffectScope } from '../supervisor/effect.ts'
import type { Changes } from './changes.ts'
import type { Crew } from './crew.ts'
import type { Ledger } from './ledger.ts'
import type { Task } from './task.ts'

/** What all turns share. */
export interface Surroundings {
  store: Store
  folder: DataFolder
  ports: Ports
  settings: Settings
  preferences: Preferences
  ledger: Ledger
}

/** What a turn's effects have to work with. */
export interface TurnScope extends Surroundings, EffectScope {
  task: Task
  /** The task's request, with what the user has added in this turn. */
  request: () => string
  conversation: Conversation
  crew: Crew
  changes: Changes
  decide: Decide
  evidence: Evidence
  /** Adds to the evidence now, and to the database with the next save. */
  addFact: (fact: Fact) => void
}
