// How much each old piece is worth: a product of a few factors, one for each reason to keep it.
import { baseName } from '../shell/base-name.ts'
import { isReport } from './definitions.ts'
import type { Scored } from './duplicates.ts'
import type { Entry, Evidence, History } from './history.ts'
import { labelChars } from './pieces.ts'
import { isStillFailing, recency, topicsOf } from './topics.ts'

/** The base score of each kind of piece, relative to a view of a file. */
const worths = { openFailure: 100, note: 4, result: 2, written: 2, view: 1, matches: 0.25, minor: 0.1 }

export function scored(task: string, history: History): Scored[] {
  const topics = topicsOf(task, history)
  const fileWorth = fileWorths(task, history)
  const returns = returnsTo(history)
  const failures = openFailures(history)
  return history.evidence
    .filter(({ entry, role }) => !entry.stays && role !== 'user' && role !== 'instruction')
    .filter(({ role, wholeChars }) => role !== 'input' || wholeChars > labelChars) // A short input is in its output's heading.
    .map((item) => {
      const factors = [
        failures.has(item) ? worths.openFailure : worths[kindOf(item, history)] * narrowness(item),
        fileWorth(item),
        returns(item),
        1 + 2 * item.names.reduce((most, name) => Math.max(most, topics.mention(name)), 0),
        1 + 2 * topics.overlap(item.words),
        Math.sqrt(recency(item.entry)),
        item.staleSince ? 0.5 : 1,
      ]
      return { item, score: factors.reduce((product, factor) => product * factor) }
    })
}

const failurePieces = 3

/** The first reports of each test run that still fails. A hundred failures must not crowd out the code. */
function openFailures(history: History): Set<Evidence> {
  const failing = history.evidence.filter(
    ({ entry, role }) => role === 'output' && isStillFailing(entry, history),
  )
  return new Set(
    [...Map.groupBy(failing, ({ entry }) => entry).values()].flatMap((pieces) => {
      const reports = pieces.filter(isReport)
      return reports.length > 0 ? reports.slice(0, failurePieces) : pieces.slice(-1)
    }),
  )
}

/** A piece is `minor` if the trail already summarizes it, or if a later step superseded it. */
function kindOf({ role, entry, files }: Evidence, history: History): keyof typeof worths {
  if (role === 'note') return 'note'
  if (entry.step.kind === 'reply') return 'view'
  if (role === 'written' && files.length > 0) return 'written'
  if (role !== 'output') return 'minor'
  if (entry.test) return history.latestRuns.get(entry.test.key) === entry ? 'result' : 'minor'
  return entry.searches ? 'matches' : files.length > 0 ? 'view' : 'result'
}

/**
 * Pieces of a short output score higher: the agent probably wanted all of it, and only part of a long one.
 */
function narrowness({ wholeChars }: Evidence): number {
  return 1 / Math.sqrt(1 + wholeChars / 2000)
}

const testFile = /(?:^|[/_.-])(?:tests?|specs?|fixtures?)[/_.]|Tests?\.\w+$/
const document = /(?:^|\/)docs?\/|\.(?:md|rst|txt|snap|lock)$/

/**
 * Favours code that was changed or that the user named. Other tests and documents were probably read only for
 * reference.
 */
function fileWorths(task: string, { entries, nameOf }: History): (item: Evidence) => number {
  const changed = new Set(entries.flatMap((entry) => entry.changed.map(nameOf)))
  const requests = [task, ...entries.flatMap(({ step }) => (step.kind === 'user' ? [step.text] : []))]
  const asked = new Set(requests.flatMap((text) => text.match(/[\w-]+(?:\.[\w-]+)*/g) ?? []))
  const worthOf = (file: string): number => {
    // Folders further up are likely to lie outside the project.
    const path = file.split('/').slice(-4).join('/')
    if (changed.has(file) || asked.has(baseName(file))) return document.test(path) ? 1 : 2
    return testFile.test(path) || document.test(path) ? worths.minor : 1
  }
  return ({ files }) => (files.length > 0 ? mean(files.map(worthOf)) : 1)
}

/** Shorter lines, such as `return result`, turn up everywhere by chance. */
const distinctiveLineChars = 20

/** An agent comes back to the code that it works on, so lines that several steps show or quote count more. */
function returnsTo({ evidence }: History): (item: Evidence) => number {
  const sightings = new Map<string, { steps: number; last: Entry }>()
  for (const { lines, entry, files, role } of evidence) {
    if (role === 'output' && files.length === 0) continue
    for (const line of lines) {
      const known = sightings.get(line)
      if (known?.last !== entry) sightings.set(line, { steps: (known?.steps ?? 0) + 1, last: entry })
    }
  }
  return ({ lines, files }) => {
    const distinctive = files.length > 0 ? lines.filter((line) => line.length >= distinctiveLineChars) : []
    return 1 + mean(distinctive.map((line) => Math.log(sightings.get(line)?.steps ?? 1)))
  }
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length)
}
