import { runTables } from './formats/1-runs.ts'
import { turnTables } from './formats/2-turns.ts'
import { pageTables } from './formats/3-page.ts'
import { verdictTables } from './formats/4-verdicts.ts'
import { waitColumn } from './formats/5-waits.ts'
import { messageColumns } from './formats/6-messages.ts'
import { terminalTables } from './formats/7-terminal.ts'
import { researchTables } from './formats/8-research.ts'
import { reviewColumns } from './formats/9-review.ts'

/** Entry n takes the database from version n to n + 1. A released entry never changes. */
export const migrations: readonly string[] = [
  runTables,
  turnTables,
  pageTables,
  verdictTables,
  waitColumn,
  messageColumns,
  terminalTables,
  researchTables,
  reviewColumns,
]
