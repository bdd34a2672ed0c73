// The index of what was left out: a line a step, or a line for each range of steps when there are many.
import { baseName } from '../shell/base-name.ts'
import type { Entry } from './history.ts'
import { instructionLabel, labelOf } from './pieces.ts'
import { clipped, fitting, sizeOf } from './text.ts'

const heading = '## Archived'
const groupChars = 110

export function archiveLines(entries: readonly Entry[], room: number): string[] {
  if (entries.length === 0) return []
  const each = [heading, ...entries.map((entry) => `[${entry.step.id}] ${describe(entry)}`)]
  if (sizeOf(each) <= room) return each

  const groups = Math.max(1, Math.floor((room - sizeOf([heading])) / (groupChars + 1)))
  const length = Math.ceil(entries.length / groups)
  const grouped = Map.groupBy(entries, (_, at) => Math.floor(at / length))
  const lines = fitting([heading, ...[...grouped.values()].map(groupLine)], room)
  return lines.length > 1 ? lines : []
}

function describe({ step }: Entry): string {
  if (step.kind === 'call') return labelOf(step.call)
  if (step.kind === 'instruction') return instructionLabel(step)
  return `${step.kind === 'reply' ? 'agent' : step.kind}: ${clipped(step.text, 80)}`
}

function groupLine(entries: Entry[]): string {
  const [first, last] = [entries[0]?.step.id, entries.at(-1)?.step.id]
  const topics = [...Map.groupBy(entries.flatMap(topicsOf), (topic) => topic)]
  const commonest = topics.sort(([, a], [, b]) => b.length - a.length).map(([topic]) => topic)
  return clipped(`[${first === last ? first : `${first}-${last}`}] ${commonest.join(', ')}`, groupChars)
}

function topicsOf(entry: Entry): string[] {
  const files = [...entry.viewed, ...entry.changed].map(baseName)
  return files.length > 0 ? files : [clipped(entry.test?.key ?? describe(entry), 30)]
}
