import { z } from 'zod'

/** Where a task's latest change stands. `digest` names the change that was looked at. */
export const reviewSchema = z.object({
  status: z.enum(['lgtm', 'defects', 'notReviewed']),
  reason: z.string(),
  digest: z.string(),
})
export type Review = z.infer<typeof reviewSchema>

const label =
  /^(?:(?:my |the |final |overall |review )*(?:verdict|result|conclusion|review|结论)(?: is)?)\s*[:：=—–-]?\s*/
const approval = /^(?:lgtm|looks good to me)\s*(?:$|[.!,:;()—–。，-])/
const objection = /^defects?(?: found)?\s*(?:$|[.!,:;()—–：。-])/
const nothingFound = /^defects?(?: found)?\s*[:：(—–-]\s*(?:none|no|0|n\/a|nothing)(?: found)?[\s.)]*$/
const reservation = /\b(?:but|except|once|if|unless|after|provided|apart from)\b|\?/

/**
 * A verdict opens a line or a sentence, under any emphasis or label. A word in passing, as in "I cannot
 * say LGTM", is none. An objection anywhere outweighs an approval.
 */
export function readVerdict(reply: string): 'lgtm' | 'defects' | undefined {
  const sentences = reply
    .toLowerCase()
    .replaceAll(/[*_`"]|\p{Extended_Pictographic}|\uFE0F/gu, '')
    .replaceAll(/defects:? *\n[\s-]*(?=none\b)/g, 'defects: ')
    .split(/\n|(?<=[.!。])\s+/)
    .map((sentence) =>
      sentence
        .replace(/^[\s#>[+-]+/, '')
        .replace(/]$/, '')
        .replace(label, '')
        .trim(),
    )
  const objects = (text: string): boolean => objection.test(text) && !nothingFound.test(text)
  if (sentences.some(objects)) return 'defects'
  return sentences.some((text) => approval.test(text) && !reservation.test(text)) ? 'lgtm' : undefined
}
