// The decisions and findings in the agent's prose, known by their wording in English and Chinese.

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i')

const announcement = anyOf(
  /\b(?:(?:I|we)(?:['’]ve| have)? (?:decided|chose|chosen|settled on|opted)|(?:going|go|stick|sticking) with)\b/,
  /^\W*(?:decided\b|(?:design )?decision\W*:)|(?:我们?|最终|已)决定|^\W*决[定策]/,
)
const choice = anyOf(
  /\b(?:us(?:e|ing)|keep(?:ing)?|choos(?:e|ing)|pick(?:ed|ing)?|prefer|adopt|switch(?:ed|ing)?|avoid)\b/,
  /\b(?:(?:I|we)(?:['’]ll| will| won['’]t| must| should)|let['’]s)\b/,
  /用|选择|保留|改为|换成|我们|方案/,
)
const alternative =
  /\b(?:not|never|instead|rather than|over)\b|n['’]t\b|而不|而非|不(?:用|使用|采用|选|要|再|走)|放弃|代替|替代/i
const reason =
  /\b(?:because|since|so that|as it|as they|due to|to avoid|otherwise)\b|因为|由于|原因|理由|以免|以便|否则/i
/** A contrast that a sentence makes on purpose, where a bare "not" may be part of anything. */
const contrast = /, not\b|\b(?:instead of|rather than)\b|而不是|而非|[，,]\s*不(?:用|使用|采用)/i

const speculation = /\b(?:maybe|perhaps|might)\b|[?？]$|也许|或许|可能/i
const intention = /\b(?:I'll|I will|let me|let's)\b|让我|我来|我先/i
const finding =
  /\b(?:because|caused?|the (?:bug|issue|problem|fix|reason)|turns out|confirm(?:s|ed)|found|therefore|means|instead of)\b|因为|原因|导致|问题(?:在于|是|出在)|发现|确认了|因此/i

/** A longer sentence is no prose, and is read no further. */
const readChars = 1000

function sentencesOf(prose: string): string[] {
  return prose
    .replaceAll(/```[^]*?```/g, '')
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.) |\n|(?<=[。！？])/)
    .map((sentence) => sentence.trim().slice(0, readChars))
    .filter((sentence) => sentence !== '')
}

export interface Decision {
  text: string
  /** It has a choice, an alternative and a reason, or says that it is a decision. */
  isFirm: boolean
}

/** A decision that gives no reason comes with the next sentence, which often does. */
export function decisionsIn(prose: string): Decision[] {
  return sentencesOf(prose).flatMap((sentence, at, all) => {
    if (speculation.test(sentence)) return []
    const [isAnnounced, hasReason] = [announcement.test(sentence), reason.test(sentence)]
    const isArgued = hasReason && choice.test(sentence) && alternative.test(sentence)
    if (!isAnnounced && !isArgued && !(contrast.test(sentence) && (hasReason || choice.test(sentence))))
      return []
    const text = hasReason ? sentence : all.slice(at, at + 2).join(' ')
    return [{ text, isFirm: isAnnounced || (reason.test(text) && contrast.test(sentence)) }]
  })
}

export function lastFindingIn(prose: string): string | undefined {
  return sentencesOf(prose).findLast(
    (sentence) => finding.test(sentence) && !speculation.test(sentence) && !intention.test(sentence),
  )
}
