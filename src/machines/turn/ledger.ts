export const startingWeight = 0.5
const largestStep = 0.1

/** A running mean of qualities from 0 to 1, oldest first, that no single lesson can move far. */
export function weightOf(qualities: readonly number[]): number {
  return qualities.reduce((weight, quality, earlier) => {
    const step = (quality - weight) / (earlier + 2)
    return weight + Math.max(-largestStep, Math.min(largestStep, step))
  }, startingWeight)
}
