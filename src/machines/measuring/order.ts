/** The order of a round, counted from 1. Each round reverses the last, so that a drifting machine favours no side. */
export function inTurn<Side>(round: number, sides: readonly Side[]): Side[] {
  return round % 2 === 1 ? [...sides] : sides.toReversed()
}
