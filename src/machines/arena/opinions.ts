// What a judge's comparisons of tied contestants come to.
import * as z from 'zod'
import { messageSchema } from '../base/message.ts'

/** One request to the judge. */
export const opinionSchema = z.object({
  /** The contestants that it saw as A and as B. */
  shown: z.tuple([z.string(), z.string()]),
  preferred: z.string().nullable(),
  reasons: z.string(),
  /** Why it gave no opinion. */
  problem: messageSchema.nullable(),
})
export type Opinion = z.infer<typeof opinionSchema>

/** A model favours a position, so a preference counts only if it holds in both orders. */
export function isPreferred(opinions: Opinion[], id: string, over: string): boolean {
  return opinions.filter(({ shown, preferred }) => preferred === id && shown.includes(over)).length === 2
}

/** Of `tied`, those that the judge has not put below another. */
export function unbeaten(opinions: Opinion[], tied: string[]): string[] {
  return tied.filter((id) => !tied.some((other) => other !== id && isPreferred(opinions, other, id)))
}
