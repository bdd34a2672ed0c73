import { oneLine } from '../../actors/base/text.ts'
import type { RunSummary } from '../../actors/runs/catalog.ts'
import { shortTime, table } from './format.ts'
import { statusText } from './runs.ts'

export function runsTable(runs: RunSummary[]): string {
  if (runs.length === 0) return 'There are no runs yet. Ask your agent to start one.'
  return table(
    ['RUN', 'KIND', 'STATUS', 'STARTED', 'OBJECTIVE'],
    runs.map((run) => [
      run.id,
      run.kind,
      statusText(run),
      shortTime(run.createdAt),
      oneLine(run.objective, 60),
    ]),
  )
}
