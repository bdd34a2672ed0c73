import { clip } from '../../base/text.ts'
import { maxNameChars, maxNames, type Tally } from './report.ts'

/** One run of a runner. What only a failure reports, such as a broken hook, is not in `ran`. */
export interface Run {
  ran: number
  failed: boolean
  /** A passing command may not print this one. */
  doubtful?: boolean
}

/** What a format's reader found. With no runs and nothing unfinished, the format is not there. */
export interface Reading extends Partial<
  Pick<Tally, 'quotes' | 'uncounted' | 'unfinished' | 'names' | 'unloaded' | 'hollow'>
> {
  runs: Run[]
}

export function toTally(format: string, { runs, unfinished = 0, ...reading }: Reading): Tally[] {
  if (runs.length === 0 && unfinished <= 0) return []
  return [
    {
      format,
      ran: total(runs),
      due: due(runs.filter((run) => !run.doubtful)),
      failed: runs.some((run) => run.failed),
      endsFailed: runs.findLast((run) => !run.doubtful && (run.ran > 0 || run.failed))?.failed ?? false,
      quotes: reading.quotes ?? false,
      uncounted: reading.uncounted ?? false,
      unfinished: Math.max(0, unfinished),
      names: reading.names && reading.names.length <= maxNames ? bounded(reading.names) : null,
      unloaded: bounded(reading.unloaded ?? []),
      hollow: bounded(reading.hollow ?? []),
    },
  ]
}

/** Whatever follows a failure may be a retry, so only the largest of those runs counts. */
function due(runs: Run[]): number | null {
  if (runs.length === 0) return null
  const failure = runs.findIndex((run) => run.failed)
  if (failure < 0) return total(runs)
  return total([...runs.slice(0, failure), largest(runs.slice(failure))])
}

export function largest(runs: Run[]): Run {
  return runs.reduce((most, run) => (run.ran > most.ran ? run : most))
}

function total(runs: Run[]): number {
  return Math.min(
    runs.reduce((sum, { ran }) => sum + Math.max(0, ran), 0),
    Number.MAX_SAFE_INTEGER,
  )
}

function bounded(names: string[]): string[] {
  return names.slice(0, maxNames).map((name) => clip(name, maxNameChars))
}
