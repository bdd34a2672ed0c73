import * as z from 'zod'
import { messageSchema } from '../base/message.ts'

/** The review status of a task's latest change. `digest` identifies that change. */
export const reviewSchema = z.object({
  status: z.enum(['lgtm', 'defects', 'notReviewed']),
  reason: messageSchema,
  digest: z.string(),
})
export type Review = z.infer<typeof reviewSchema>

const label =
  /^(?:(?:my |the |final |overall |review )*(?:verdict|result|conclusion|review|结论)(?: is)?)\s*[:：=—–-]?\s*/
const approval = /^(?:lgtm|looks good to me)\s*(?:$|[.!,:;()—–。，！；（-])/
const reservation =
  /\b(?:but|however|except|once|(?<!even )if|unless|after|provided|apart from)\b|[?？]|但|不过|除了/
/** Casts doubt on an approval if it opens a later sentence. */
const secondThought = /^(?:but|however|wait|actually|except|on second thought)\b|^(?:但|不过|然而)/
/** Cancels an approval wherever it appears, but does not count as DEFECTS. */
const dissent =
  /\b(?:not|cannot|can['’]t) (?:an? |say |give (?:an? )?)?lgtm\b|^(?:(?:bug|blocker|regression)(?: #?\d+)?\s*:(?! *none)|changes (?:requested|needed)|needs changes)/

const defects = String.raw`^(?:(?:i |we )?found |there (?:is|are) )?(?:(?:[1-9]\d*|a|one|two|three) )?defects?(?: found)?`
const objection = new RegExp(String.raw`${defects}(?: #?\d+| in \S+)?\s*(?:$|[.!,:;()—–：。！（-])`)
const nothing = String.raw`(?:none|no|no defects|0|n/a|nothing)(?: found)?[ \t.)]*$`
const nothingFound = new RegExp(String.raw`${defects}\s*[:：(—–-]\s*${nothing}`)
const emptyList = new RegExp(String.raw`defects:? *\n[\s-]*(?=${nothing})`, 'gm')
/**
 * A quoted code block of several lines, which is ignored. A fence that opens the reply wraps the answer
 * itself, so it is not matched.
 */
const quotation = /(?<=\n) *```.*\n(?:(?! *```).*\n){2,} *```/g

/**
 * LGTM or DEFECTS counts only at the start of a line or a sentence, ignoring emphasis and labels, so "I
 * cannot say LGTM" is neither. DEFECTS anywhere overrides LGTM. Returns undefined if there is neither, or if
 * the LGTM is qualified or contradicted.
 */
export function readReviewStatus(reply: string): 'lgtm' | 'defects' | undefined {
  const sentences = sentencesOf(reply)
  if (sentences.some((text) => objection.test(text) && !nothingFound.test(text))) return 'defects'
  const approvedAt = sentences.findLastIndex((text) => approval.test(text) && !reservation.test(text))
  const isInDoubt = sentences.some(
    (text, at) => dissent.test(text) || (at > approvedAt && secondThought.test(text)),
  )
  return approvedAt < 0 || isInDoubt ? undefined : 'lgtm'
}

function sentencesOf(reply: string): string[] {
  return reply
    .trim()
    .toLowerCase()
    .replaceAll('\r', '')
    .replaceAll(quotation, '')
    .replaceAll(/[*_`"]|\p{Extended_Pictographic}|\uFE0F/gu, '')
    .replaceAll(emptyList, 'defects: ')
    .split(/\n|(?<=[.!])\s+|(?<=[。！])/)
    .map((sentence) =>
      sentence
        .replace(/^[\s#>[+-]+/, '')
        .replace(/]$/, '')
        .replace(label, '')
        .trim(),
    )
}
