import { oneLine } from '../../actors/base/text.ts'
import type { RunSummary } from '../../actors/runs/catalog.ts'
import { shortTime, table } from './format.ts'

function statusText({ status, activity, interrupted, resumeQueued }: RunSummary): string {
  const remarks = [
    interrupted ? 'interrupted: its dsh is gone' : activity,
    resumeQueued && 'queued to resume',
  ].filter(Boolean)
  return remarks.length === 0 ? status : `${status} (${remarks.join('; ')})`
}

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

export function statusLines(run: RunSummary): string {
  return [`Run ${run.id} is ${statusText(run)}.`, run.reason, run.remedy].filter(Boolean).join('\n')
}

/** `which` is the run's id, and a contestant if one must be named. */
export function applyHint(which: string): string {
  return `The working tree is unchanged. A person can read the change with \`troupe diff ${which}\` and take it with \`troupe apply ${which}\` (in dsh, start with /troupe).`
}
