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

/** Each of `tied` in turn meets the best so far, and takes its place only by being preferred in both orders. */
export async function knockout<Entry extends { id: string; tree: string }>(
  tied: Entry[],
  opinionOn: (a: Entry, b: Entry) => Promise<Opinion>,
): Promise<Opinion[]> {
  const opinions: Opinion[] = []
  async function meet(holder: Entry, challenger: Entry): Promise<void> {
    if (holder.tree !== challenger.tree)
      opinions.push(await opinionOn(holder, challenger), await opinionOn(challenger, holder))
  }

  let [best] = tied
  for (const [at, challenger] of tied.entries()) {
    if (best === undefined || at === 0) continue
    await meet(best, challenger)
    if (!isPreferred(opinions, challenger.id, best.id)) continue
    best = challenger
    // Those that drew with the former best must meet the new one too.
    const standing = unbeaten(
      opinions,
      tied.slice(0, at + 1).map(({ id }) => id),
    )
    for (const rival of tied.slice(0, at)) if (standing.includes(rival.id)) await meet(rival, challenger)
  }
  return opinions
}
