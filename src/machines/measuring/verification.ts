// From the final measurements of two commits to a verdict. docs/reference/verification.md gives the rules.
import * as z from 'zod'
import { counted, shareOf } from '../base/amounts.ts'
import { joined, messageSchema, msg, type InEnglish, type Message } from '../base/message.ts'

/** Each side's mean, and how much better the result is, with that gain's 95% interval. */
const estimateSchema = z.object({
  base: z.number(),
  result: z.number(),
  gain: z.number(),
  low: z.number(),
  high: z.number(),
})

const finalRunSchema = z.object({
  /** Pair 0 is each side's first run, which fills its caches. Its values are not in the estimate. */
  pair: z.number(),
  side: z.enum(['base', 'result']),
  value: z.number().nullable(),
  /** The node or the slot that it ran on, if there are several. */
  site: z.string().optional(),
  problem: messageSchema.nullable(),
})
export type FinalRun = z.infer<typeof finalRunSchema>

const evidenceSchema = z.object({
  gateFailure: messageSchema.nullable(),
  /** A limit that the result was outside of, in any of its runs. */
  breach: messageSchema.nullable().default(null),
  /** In the order in which they were taken. */
  runs: z.array(finalRunSchema),
  /** Those in which both sides gave a value. */
  pairs: z.number(),
  noisy: z.boolean(),
  /** The gain did not show in the first runs, so every one of `runs` started from empty caches. */
  isCold: z.boolean(),
  /** Null with too few pairs. */
  estimate: estimateSchema.nullable(),
  /** The chance that noise alone gives such a difference, allowing for each look at the pairs. Null unless it is noisy and has an estimate. */
  pValue: z.number().nullable(),
  /** The evaluator's `minImprovement`, in the metric's units. */
  leastGain: z.number(),
})
export type Evidence = z.infer<typeof evidenceSchema>

const findingSchema = z.enum([
  'better',
  'worse',
  'sameFiles',
  'gateFailed',
  'resultFailed',
  'baseFailed',
  'tooFewPairs',
  'needsWarmCaches',
  'noDifference',
  'uncertain',
  'underMinImprovement',
  'outsideLimits',
  'notOnHoldout',
])
export type Finding = z.infer<typeof findingSchema>

const comparedSchema = evidenceSchema.extend({ finding: findingSchema })
/** What one command's final runs showed. */
export type Compared = z.infer<typeof comparedSchema>

export const verificationSchema = comparedSchema.extend({
  /** Null unless the evaluator has a hold-out, and the result was better without it. */
  holdout: comparedSchema.nullable().default(null),
})
export type Verification = z.infer<typeof verificationSchema>

export function withHoldout(ordinary: Compared, holdout: Compared | null): Verification {
  if (holdout?.finding === 'outsideLimits')
    return {
      ...ordinary,
      finding: 'outsideLimits',
      breach: msg`On the hold-out, ${holdout.breach ?? ''}`,
      holdout,
    }
  const finding = holdout === null || holdout.finding === 'better' ? ordinary.finding : 'notOnHoldout'
  return { ...ordinary, finding, holdout }
}

/** The most chance of a false win that a verdict takes. */
export const significance = 0.005

export function failuresOf<Run extends FinalRun | InEnglish<FinalRun>>(
  { runs }: { runs: Run[] },
  side: FinalRun['side'],
): Run[] {
  return runs.filter((run) => run.side === side && run.problem !== null)
}

export function findingIn(evidence: Evidence): Finding {
  const { gateFailure, breach, estimate, pValue, leastGain, isCold } = evidence
  const [baseFailures, resultFailures] = [failuresOf(evidence, 'base'), failuresOf(evidence, 'result')]
  if (gateFailure !== null) return 'gateFailed'
  if (resultFailures.length > baseFailures.length) return 'resultFailed'
  if (breach !== null) return 'outsideLimits'
  if (estimate === null) return baseFailures.length > 0 ? 'baseFailed' : 'tooFewPairs'
  const isCertain = (pValue ?? 0) <= significance
  if (isCertain && estimate.gain > 0) return estimate.low >= leastGain ? 'better' : 'underMinImprovement'
  if (isCold) return 'needsWarmCaches'
  if (isCertain && estimate.gain < 0) return 'worse'
  return estimate.low > 0 || estimate.high < 0 ? 'uncertain' : 'noDifference'
}

/** What each kind of run calls the side that it compares with the base. */
const resultNames = { best: msg`best`, candidate: msg`candidate` }

/** The finding as a sentence. */
export function explainFinding(
  verification: Compared | InEnglish<Compared> | Verification | InEnglish<Verification>,
  name: keyof typeof resultNames,
): Message {
  const result = resultNames[name]
  const holdout = 'holdout' in verification ? verification.holdout : null
  const failures = (side: FinalRun['side']): number =>
    failuresOf<FinalRun | InEnglish<FinalRun>>(verification, side).length
  const runs = (side: FinalRun['side']): Message =>
    counted(verification.runs.filter((run) => run.side === side).length, 'final run')
  return {
    better: msg`The ${result} is better than the base.`,
    worse: msg`The ${result} is worse than the base.`,
    sameFiles: msg`Both sides have the same files, so any difference is noise.`,
    gateFailed: msg`The ${result} failed a gate in a fresh checkout.`,
    resultFailed: msg`The ${result} failed in ${failures('result')} of its ${runs('result')}.`,
    baseFailed: msg`The base failed in ${failures('base')} of its ${runs('base')}, so the two could not be compared.`,
    tooFewPairs: msg`Too few pairs were measured in time to give an interval. Raise maxConfirmMs, or the time limit.`,
    needsWarmCaches: msg`The ${result} is better only with what its own earlier run left in the caches.`,
    noDifference: msg`The measurements cannot tell the ${result} from the base.`,
    uncertain: msg`Noise alone gives such a difference in ${shareOf(verification.pValue ?? 0, 1)} of comparisons, and a verdict allows ${shareOf(significance, 1)}.`,
    underMinImprovement: msg`The ${result} is better, but is not shown to reach minImprovement.`,
    outsideLimits: msg`The ${result} is outside a limit: ${verification.breach ?? ''}`,
    notOnHoldout: joined([
      msg`The gain did not show on the hold-out.`,
      holdout && explainFinding(holdout, name),
    ]),
  }[verification.finding]
}

/** What the failure behind the finding had to say, if there is one. */
export function problemBehind(verification: Compared): Message | null {
  const { finding, gateFailure } = verification
  if (finding !== 'resultFailed' && finding !== 'baseFailed') return gateFailure
  return failuresOf(verification, finding === 'baseFailed' ? 'base' : 'result')[0]?.problem ?? null
}
