// The verdict of a reviewer that answered in prose. What is not plain is left undecided, and is asked again.

const label =
  /^(?:(?:my |the |final |overall |review )*(?:verdict|result|conclusion|review|结论)(?: is)?)\s*[:：=—–-]?\s*/
const approval = /^(?:lgtm|looks good to me)\s*(?:$|[.!,:;()—–。，！；（-])/
/** This may be said of one part only, so it approves only a reply that says nothing else. */
const praise = /^(?:looks good|approved?|approved: (?:yes|true)|审查通过|通过)[.!。！]?$/
const reservation =
  /\b(?:but|however|except|once|(?<!even )if|unless|after|provided|apart from)\b|[?？]|但|不过|除了/
/** Casts doubt on an approval if it opens a later sentence. */
const secondThought = /^(?:but|however|wait|actually|except|on second thought)\b|^(?:但|不过|然而)/
/** Cancels an approval wherever it appears. */
const dissent =
  /\b(?:not|cannot|can['’]t) (?:an? |say |give (?:an? )?)?(?:lgtm|approved?)\b|^(?:changes (?:requested|needed|required)|needs changes|request changes|reject(?:ed)?\b|approved?\W+(?:no|false)\b|(?:critical|serious|major|high)\s*[:,(])|不通过/
/** After an approval, a sentence that speaks of a fault casts doubt on it, unless it says that there is none. */
const fault =
  /\b(?:bugs?|wrong|incorrect|broken|breaks|fails|throws|crashes|drops|leaks|lost|missing|vulnerab\w+|injection|must|needs? to)\b|错误|报错|缺少|丢失|漏洞|必须/
const relief = /\b(?:no|not|nothing|never|fix(?:es|ed)|handle[sd]|correctly|now)\b|没有|不会|不再|修复|正确/
const fileName = /\w\.[a-z]\w{0,4}\b/

/** A word that heads a list, such as `Defects:` or `I found 2 bugs.`, and the rest of its sentence. */
const headingOf = (noun: string): RegExp =>
  new RegExp(
    String.raw`^(?:(?:i |we )?found |there (?:is|are) )?(?:(?:[1-9]\d*|a|one|two|three) )?(?:${noun})(?: found)?(?: #?\d+| in \S+)?\s*(?:$|[.!,:;()—–：。！（-]\s*(.*))`,
  )
const defectsHeading = headingOf('defects?|缺陷')
const otherHeading = headingOf('(?:bug|blocker|regression|issue|problem|concern|finding)s?|问题')

const noFaults = String.raw`(?:(?:i |we )?found |there (?:are|were) )?(?:no|zero|0) (?:\w+ (?:or \w+ )?)?(?:defect|issue|problem|bug|finding|concern)s?|(?:没有|未|无)(?:发现)?(?:任何|明显的?)?(?:缺陷|问题)`
const none = String.raw`${noFaults}|(?:(?:i |we )?(?:found|see) |there (?:are|were) )?(?:none(?! of\b)|nothing)|(?:i |we )?(?:did|could|do) ?n[o'’]t (?:find|see) any|not found|0 \w+(?:, 0 \w+)*|nil|null|n/a|\[ *\]|\{ *\}|暂?无(?![法效限])|没有$|未发现`
const negation = /\b(?:no|not|none|nothing|zero|0)\b|n['’]t\b|[无没未]/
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

type Sense = 'approves' | 'praises' | 'objects' | 'objectsOrDenies' | 'doubts' | undefined

/**
 * A verdict counts only at the start of a line or a sentence, ignoring emphasis and labels, so "I cannot say
 * LGTM" is none. A list of defects overrides an approval. Returns undefined if there is no verdict, or if the
 * approval is qualified or contradicted.
 */
export function readReviewStatus(reply: string): 'lgtm' | 'defects' | undefined {
  const sentences = sentencesOf(reply)
  const senses = sentences.map((text, at) => senseOf(text, sentences[at + 1], sentences.length))
  const approvedAt = senses.lastIndexOf('approves')
  if (senses.includes('objects')) return 'defects'
  if (senses.includes('objectsOrDenies')) return approvedAt < 0 ? 'defects' : undefined
  if (senses.includes('doubts')) return undefined
  if (approvedAt < 0) {
    const isAllPraise = sentences.every((text, at) => senses[at] === 'praises' || emptyList.test(text))
    return senses.includes('praises') && isAllPraise ? 'lgtm' : undefined
  }
  const later = sentences.slice(approvedAt + 1)
  const isOfOneFile = later.length > 0 && /^\S+\.\w+:?$/.test(sentences[approvedAt - 1] ?? '')
  const isDoubt = (text: string): boolean =>
    secondThought.test(text) || (fault.test(text) && !relief.test(text))
  return isOfOneFile || later.some(isDoubt) ? undefined : 'lgtm'
}

function senseOf(text: string, next: string | undefined, sentences: number): Sense {
  if (dissent.test(text)) return 'doubts'
  if (approval.test(text) && !reservation.test(text)) return 'approves'
  if (saysNoFaults.test(text) || praise.test(text)) return 'praises'
  const defects = defectsHeading.exec(text)
  const heading = defects ?? otherHeading.exec(text)
  if (heading === null) return undefined
  const list = heading[1] || next
  if (list === undefined) return defects && sentences === 1 ? 'objects' : 'doubts'
  if (emptyList.test(list)) return 'praises'
  if (!defects || doubtfulList.test(list)) return 'doubts'
  // "No test covers it" is a defect, and "no cause for concern" is none.
  return negation.test(list) && !fileName.test(list) ? 'objectsOrDenies' : 'objects'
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
