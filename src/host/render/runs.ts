import Table from 'cli-table3'
import type { RunSummary } from '../../actors/catalog.ts'
import { oneLine } from '../../actors/text.ts'

const borders = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
]

export function table(head: string[], rows: string[][]): string {
  const grid = new Table({
    head,
    chars: { ...Object.fromEntries(borders.map((border) => [border, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  })
  grid.push(...rows)
  return grid.toString().replaceAll(/ +$/gm, '')
}

export function json(value: unknown): string {
  return JSON.stringify(value, null, 2)
}

export function shortTime(iso: string): string {
  return new Date(iso).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' })
}

export function statusText({ status, activity, interrupted, resumeQueued }: RunSummary): string {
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
