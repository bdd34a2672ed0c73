import { count, duration, figure, metricTitle } from '../../../machines/base/amounts.ts'
import { english } from '../../../machines/base/message.ts'
import { clip, listSome, oneLine } from '../../base/text.ts'
import type { AttemptRow } from '../../store/attempts.ts'
import { matching } from '../../workspace/paths.ts'
import { protectedFiles } from './protection.ts'
import type { ResearchSpec } from './spec.ts'

export interface Situation {
  number: number
  lane: number
  unit: string | null
  baseline: number
  best: number
  earlier: AttemptRow[]
  guidance: string[]
  isNoisy: boolean
  hasGates: boolean
  /** Takes the evaluator's arguments out of what it printed. */
  hide: (text: string) => string
}

/** How many of the latest attempts are told at length. */
const recentAttempts = 5

export function proposerBrief(
  spec: ResearchSpec,
  { number, lane, unit, baseline, best, earlier, guidance, isNoisy, hasGates, hide }: Situation,
): string {
  const { metricName, direction } = spec.evaluator
  const { requests, ms } = spec.ceilings.agent
  const fixed = protectedFiles(spec).filter(matching(spec.mutableGlobs))
  const lines = [
    `This is attempt ${number} of ${spec.maxExperiments} in a research run. Make one focused change to the files in your working directory.`,
    '',
    `Objective: ${spec.objective}`,
    `Metric: ${metricTitle({ metricName, unit })}, where ${direction === 'minimize' ? 'lower' : 'higher'} is better.`,
    `Baseline: ${figure(baseline)}. Best so far: ${figure(best)}, which is what your working directory holds.`,
    spec.target !== null && `Target: ${spec.target}.`,
    `You may change, add or delete only files that match: ${spec.mutableGlobs.join(', ')}`,
    fixed.length > 0 && `Even so, leave these as they are: ${listSome(fixed, 30)}`,
    spec.protection.tests && 'Do not change, add or delete tests, or the files that say what they expect.',
    ...spec.constraints.map((constraint) => `Constraint: ${constraint}`),
    ...guidance.map(guidanceLine),
    '',
    'A change to any other file fails the attempt, so put scratch files in the temporary folder. Do not commit.',
    'When you stop, the host measures your change in a clean checkout, and keeps it only if the metric improves.',
    isNoisy && 'The metric is noisy, so only a gain that stands out over repeated measurements is kept.',
    hasGates && 'Before that it must pass checks of its correctness.',
    spec.parallel > 1 &&
      `Up to ${spec.parallel} agents work on this at once, and you are number ${lane}. Think of ${spec.parallel} different ideas, best first, and take number ${lane}. Open your first reply with a line that says what you will try: the others are shown it.`,
    `You have ${count(requests, 'model request')} and ${duration(ms)}. Work that is not finished by then is lost.`,
    'End with a short message: first one line that says what you changed, then why it should help.',
  ].filter((line) => line !== false)
  return [...lines, ...history(earlier, spec.maxHandoffChars, hide)].join('\n')
}

export function guidanceLine(text: string): string {
  return `Guidance from the person who runs this: ${text}`
}

export function repairBrief(failure: string): string {
  return `Your change was not measured, because it failed a check. Your working directory holds it as it was checked. Fix the cause, within the same rules, and end with a short message.\n\n${failure}`
}

/** The latest attempts come first for space, then the kept ones, then the rest. */
function history(earlier: AttemptRow[], maxChars: number, hide: Situation['hide']): string[] {
  if (earlier.length === 0) return []
  const isRecent = ({ number }: AttemptRow): boolean => number > earlier.length - recentAttempts
  const rank = (attempt: AttemptRow): number => (isRecent(attempt) ? 0 : attempt.outcome === 'kept' ? 1 : 2)
  const told = new Map<number, string>()
  let room = maxChars
  for (const attempt of earlier.toReversed().sort((a, b) => rank(a) - rank(b))) {
    const line = clip(entry(attempt, isRecent(attempt), hide), maxChars)
    if (line.length > room) break
    room -= line.length + 1
    told.set(attempt.number, line)
  }
  const leftOut = earlier.length - told.size
  const heading = `Earlier attempts${leftOut > 0 ? ` (${leftOut} more are left out)` : ''}. Do not repeat them:`
  return ['', heading, ...earlier.flatMap(({ number }) => told.get(number) ?? [])]
}

function entry(
  { number, outcome, metric, hypothesis, reason }: AttemptRow,
  isRecent: boolean,
  hide: Situation['hide'],
): string {
  const idea = oneLine(hypothesis, isRecent ? 600 : 160) || '(no message)'
  const why = outcome === 'kept' ? '' : ` Result: ${oneLine(hide(english(reason)), isRecent ? 1800 : 160)}`
  return `- #${number} ${outcome}${metric === null ? '' : ` at ${figure(metric)}`}: ${idea}${why}`
}
