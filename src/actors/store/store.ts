import { AgentSessions } from './agent-sessions.ts'
import { Applies } from './applies.ts'
import { Attempts } from './attempts.ts'
import { Contestants } from './contestants.ts'
import { Database } from './database.ts'
import { Effects } from './effects.ts'
import { Events } from './events.ts'
import { Processes } from './processes.ts'
import { ResearchRuns } from './research-runs.ts'
import { Runs } from './runs.ts'
import { WorktreeRows } from './worktrees.ts'

export interface Store {
  db: Database
  runs: Runs
  effects: Effects
  events: Events
  processes: Processes
  agentSessions: AgentSessions
  worktrees: WorktreeRows
  applies: Applies
  attempts: Attempts
  researchRuns: ResearchRuns
  contestants: Contestants
}

export function openStore(path: string): Store {
  const db = new Database(path)
  return {
    db,
    runs: new Runs(db),
    effects: new Effects(db),
    events: new Events(db),
    processes: new Processes(db),
    agentSessions: new AgentSessions(db),
    worktrees: new WorktreeRows(db),
    applies: new Applies(db),
    attempts: new Attempts(db),
    researchRuns: new ResearchRuns(db),
    contestants: new Contestants(db),
  }
}
