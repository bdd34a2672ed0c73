import { AgentSessions } from './agent-sessions.ts'
import { Applies } from './applies.ts'
import { Approvals } from './approvals.ts'
import { Archive } from './archive.ts'
import { Attempts } from './attempts.ts'
import { Contestants } from './contestants.ts'
import { Database } from './database.ts'
import { Delegations } from './delegations.ts'
import { DueNotices } from './due-notices.ts'
import { Effects } from './effects.ts'
import { Events } from './events.ts'
import { Guidance } from './guidance.ts'
import { Lessons } from './lessons.ts'
import { Measurements } from './measurements.ts'
import { Originals } from './originals.ts'
import { Overrides } from './overrides.ts'
import { Processes } from './processes.ts'
import { ProposerNotes } from './proposer-notes.ts'
import { ResearchRuns } from './research-runs.ts'
import { ReviewBranches } from './review-branches.ts'
import { Runs } from './runs.ts'
import { Sessions } from './sessions.ts'
import { StartRequests } from './start-requests.ts'
import { TaskLog } from './task-log.ts'
import { TaskSpend } from './task-spend.ts'
import { Tasks } from './tasks.ts'
import { Transitions } from './transitions.ts'
import { Verdicts } from './verdicts.ts'
import { WorktreeRows } from './worktrees.ts'

export interface Store {
  db: Database
  runs: Runs
  effects: Effects
  events: Events
  guidance: Guidance
  processes: Processes
  agentSessions: AgentSessions
  worktrees: WorktreeRows
  applies: Applies
  attempts: Attempts
  measurements: Measurements
  researchRuns: ResearchRuns
  proposerNotes: ProposerNotes
  contestants: Contestants
  verdicts: Verdicts
  archive: Archive
  delegations: Delegations
  lessons: Lessons
  originals: Originals
  sessions: Sessions
  taskLog: TaskLog
  taskSpend: TaskSpend
  tasks: Tasks
  overrides: Overrides
  transitions: Transitions
  startRequests: StartRequests
  approvals: Approvals
  reviewBranches: ReviewBranches
  dueNotices: DueNotices
}

export function openStore(path: string): Store {
  const db = new Database(path)
  return {
    db,
    runs: new Runs(db),
    effects: new Effects(db),
    events: new Events(db),
    guidance: new Guidance(db),
    processes: new Processes(db),
    agentSessions: new AgentSessions(db),
    worktrees: new WorktreeRows(db),
    applies: new Applies(db),
    attempts: new Attempts(db),
    measurements: new Measurements(db),
    researchRuns: new ResearchRuns(db),
    proposerNotes: new ProposerNotes(db),
    contestants: new Contestants(db),
    verdicts: new Verdicts(db),
    archive: new Archive(db),
    delegations: new Delegations(db),
    lessons: new Lessons(db),
    originals: new Originals(db),
    sessions: new Sessions(db),
    taskLog: new TaskLog(db),
    taskSpend: new TaskSpend(db),
    tasks: new Tasks(db),
    overrides: new Overrides(db),
    transitions: new Transitions(db),
    startRequests: new StartRequests(db),
    approvals: new Approvals(db),
    reviewBranches: new ReviewBranches(db),
    dueNotices: new DueNotices(db),
  }
}
