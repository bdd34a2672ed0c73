// The decisions and findings in the agent's prose, known by their wording in English and Chinese.

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i')

const announcement = anyOf(
  /\b(?:I|we)(?:['’]ve| have)? (?:decided|chose|chosen|settled on|opted)\b/,
  /^\W*(?:decided\b|(?:design )?decision\W*:)|(?:我们?|已|^最终)决定|^[\s*#>-]*决[定策]/,
)
/** The agent says what it will do, and not what the code does. */
const agent = String.raw`\b(?:(?:I|we)(?:['’](?:ll|m|re)| will| am| are| must| should| can)?|let['’]s|let me)(?: going to)?(?: just| now| only| therefore)?`
const choosing = String.raw`(?:us(?:e|ing)|keep(?:ing)?|choos(?:e|ing)|pick(?:ed|ing)?|prefer|adopt|switch(?:ed|ing)?|avoid|leave|(?:go(?:ing)?|stick(?:ing)?) with)\b`
const choice = anyOf(
  new RegExp(String.raw`(?:${agent} |^\W*(?:so,? )?)${choosing}`),
  /\b(?:I|we)(?: won['’]t| will not| must not)\b/,
  /(?:我们?|这里|所以|因此|方案|^[\s*#>-]*)(?:将|会|就|先|应该|打算|不|是){0,3}(?:[使采选改沿]?用|选择?|保留|改为|换成|放弃)/,
)
const plan = anyOf(new RegExp(String.raw`${agent} \w`), /我/)
const alternative = /, not\b|\b(?:instead|rather than|over)\b|而不|而非|不(?:用|使用|采用|选|走)|代替|替代/i
const reason =
  /\b(?:because|since|so that|as it|as they|due to|to avoid|otherwise)\b|因为|由于|原因|理由|以免|以便|否则/i

const hedge = /\b(?:maybe|perhaps|might)\b|也许|或许|(?<![尽不])可能/i
const isQuestion = (sentence: string): boolean => /[?？]$/.test(sentence)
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
  /** One for naming an alternative, one for a reason, and both for saying that it is a decision. */
  firmness: number
}

/** A decision that gives no reason comes with the next sentence, which often does. */
export function decisionsIn(prose: string): Decision[] {
  return sentencesOf(prose).flatMap((sentence, at, all) => {
    // A reason may be uncertain where the choice is not.
    const [claim = ''] = sentence.split(reason)
    if (isQuestion(sentence) || hedge.test(claim)) return []
    const text = reason.test(sentence) ? sentence : all.slice(at, at + 2).join(' ')
    if (announcement.test(sentence)) return [{ text, firmness: 2 }]
    const firmness = Number(alternative.test(sentence)) + Number(reason.test(text))
    const least = choice.test(sentence) ? 1 : plan.test(claim) ? 2 : Infinity
    return firmness >= least ? [{ text, firmness }] : []
  })
}

export function lastFindingIn(prose: string): string | undefined {
  return sentencesOf(prose).findLast(
    (sentence) =>
      finding.test(sentence) && !isQuestion(sentence) && !hedge.test(sentence) && !intention.test(sentence),
  )
}
