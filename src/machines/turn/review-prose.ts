// The verdict of a reviewer that answered in prose. What is not plain is left undecided, and is asked again.

const label =
  /^(?:(?:my |the |final |overall |review )*(?:verdict|result|conclusion|review|结论)(?: is)?)\s*[:：=—–-]?\s*/
const approval = /^(?:lgtm|looks good(?: to me)?|approved?|审查通过|通过)\s*(?:$|[.!,:;()—–。，！；（-])/
const reservation =
  /\b(?:but|however|except|once|(?<!even )if|unless|after|provided|apart from)\b|[?？]|但|不过|除了/
/** Casts doubt on an approval if it opens a later sentence. */
const secondThought = /^(?:but|however|wait|actually|except|on second thought)\b|^(?:但|不过|然而)/
/** Cancels an approval wherever it appears. */
const dissent =
  /\b(?:not|cannot|can['’]t) (?:an? |say |give (?:an? )?)?(?:lgtm|approved?)\b|^(?:changes (?:requested|needed)|needs changes|request changes)/

/** A word that heads a list, such as `Defects:` or `I found 2 bugs.`, and the rest of its sentence. */
const headingOf = (noun: string): RegExp =>
  new RegExp(
    String.raw`^(?:(?:i |we )?found |there (?:is|are) )?(?:(?:[1-9]\d*|a|one|two|three) )?(?:${noun})(?: found)?(?: #?\d+| in \S+)?\s*(?:$|[.!,:;()—–：。！（-]\s*(.*))`,
  )
const defectsHeading = headingOf('defects?|缺陷')
const otherHeading = headingOf('(?:bug|blocker|regression|issue|problem|concern|finding)s?|问题')

const noFaults = String.raw`(?:(?:i |we )?found |there (?:are|were) )?(?:no|zero|0) (?:\w+ )?(?:defect|issue|problem|bug|finding|concern)s?|(?:没有|未|无)(?:发现)?(?:任何|明显的?)?(?:缺陷|问题)`
const none = String.raw`${noFaults}|none(?! of\b)|nothing|nil|null|n/a|\[ *\]|\{ *\}|暂?无(?![法效限])|没有$|未发现`
const found = String.raw`(?: (?:was|were|to|that|i|could|can|found|find|identified|detected|observed|noted|seen|see|report))*[\s.)!。]*$`
const saysNoFaults = new RegExp(`^(?:${noFaults})${found}`)
const emptyList = new RegExp(String.raw`^\(?(?:${none}|no|0|zero|没有|—)${found}`)
/** As in "None that matter, though…" or "Minor: a long name". */
const doubtfulList = new RegExp(String.raw`^\(?(?:${none}|(?:only )?(?:minor|nits?)\b|\p{L}*[.。]?$)`, 'u')

/**
 * A quoted code block of several lines, which is ignored. A fence that opens the reply wraps the answer
 * itself, so it is not matched.
 */
const quotation = /(?<=\n) *```.*\n(?:(?! *```).*\n){2,} *```/g

type Sense = 'approves' | 'objects' | 'doubts' | undefined

/**
 * A verdict counts only at the start of a line or a sentence, ignoring emphasis and labels, so "I cannot say
 * LGTM" is none. A list of defects overrides an approval, and an empty one is an approval. Returns undefined
 * if there is no verdict, or if the approval is qualified or contradicted.
 */
export function readReviewStatus(reply: string): 'lgtm' | 'defects' | undefined {
  const sentences = sentencesOf(reply)
  const senses = sentences.map((text, at) => senseOf(text, sentences[at + 1], sentences.length))
  if (senses.includes('objects')) return 'defects'
  const approvedAt = senses.lastIndexOf('approves')
  const isInDoubt =
    senses.includes('doubts') || sentences.slice(approvedAt + 1).some((text) => secondThought.test(text))
  return approvedAt < 0 || isInDoubt ? undefined : 'lgtm'
}

function senseOf(text: string, next: string | undefined, sentences: number): Sense {
  if (dissent.test(text)) return 'doubts'
  if (saysNoFaults.test(text) || (approval.test(text) && !reservation.test(text))) return 'approves'
  const defects = defectsHeading.exec(text)
  const heading = defects ?? otherHeading.exec(text)
  if (heading === null) return undefined
  const list = heading[1] || next
  if (list === undefined) return defects && sentences === 1 ? 'objects' : 'doubts'
  if (emptyList.test(list)) return defects ? 'approves' : undefined
  return defects && !doubtfulList.test(list) ? 'objects' : 'doubts'
}

function sentencesOf(reply: string): string[] {
  return reply
    .trim()
    .toLowerCase()
    .replaceAll('\r', '')
    .replaceAll(quotation, '')
    .replaceAll(/[*_`"]|\p{Extended_Pictographic}|\uFE0F/gu, '')
    .split(/\n|(?<=[.!])(?<!\d\.)\s+|(?<=[。！])/)
    .map((sentence) =>
      sentence
        .replace(/^[\s#>+-]+(?:\d+[.)] )?/, '')
        .replace(/^\[(.+)]$/, '$1')
        .replace(label, '')
        .trim(),
    )
    .filter((sentence) => sentence !== '')
}
