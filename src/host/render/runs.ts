import type { RunSummary } from '../../actors/runs/catalog.ts'

export function statusText({ status, activity, interrupted, resumeQueued }: RunSummary): string {
  const remarks = [
    interrupted ? 'interrupted: its dsh is gone' : activity,
    resumeQueued && 'queued to resume',
  ].filter(Boolean)
  return remarks.length === 0 ? status : `${status} (${remarks.join('; ')})`
}

export function statusLines(run: RunSummary): string {
  const waits = new Set(run.waits.map(({ reason }) => `It waits, and carries on by itself. ${reason}`))
  return [`Run ${run.id} is ${statusText(run)}.`, ...waits, run.reason, run.remedy].filter(Boolean).join('\n')
}

/** `which` is the run's id, and a contestant if one must be named. */
export function applyHint(which: string): string {
  return `The working tree is unchanged. A person can read the change with \`troupe diff ${which}\` and take it with \`troupe apply ${which}\` (in dsh, start with /troupe). \`troupe branch ${which}\` makes a branch of it.`
}
