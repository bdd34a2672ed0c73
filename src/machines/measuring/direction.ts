import * as z from 'zod'

export const directionSchema = z.enum(['minimize', 'maximize'])
export type Direction = z.infer<typeof directionSchema>

/** Positive if `metric` is better than `over`. */
export function gainOf(metric: number, over: number, direction: Direction): number {
  return direction === 'minimize' ? over - metric : metric - over
}
