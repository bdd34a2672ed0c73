// Lets a verification look at its pairs after each one. The looks' shares of the chance of error add up to one, so
// the verdict and its interval hold whichever look ends it. docs/internals/noise.md has the error rates.
import { findingIn, type Evidence } from '../../../machines/measuring/verification.ts'
import { leastPairs } from '../measuring/pairs.ts'

/** However many looks there are, they leave nearly half for the last. */
export function shareOfLook(pairs: number): number {
  return 0.2 / (pairs - leastPairs + 1) ** 1.5
}

export function shareOfLastLook(pairs: number): number {
  let left = 1
  for (let earlier = leastPairs; earlier < pairs; earlier++) left -= shareOfLook(earlier)
  return left
}

/** Either a difference is shown, or the whole interval is too near zero to matter. */
export function isSettled(evidence: Evidence): boolean {
  const { estimate, leastGain } = evidence
  if (['better', 'worse', 'outsideLimits'].includes(findingIn(evidence))) return true
  return estimate !== null && estimate.high < leastGain && estimate.low > -leastGain
}
