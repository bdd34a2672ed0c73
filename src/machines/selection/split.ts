// Where a text is cut: at test failures, diff hunks, definitions and paragraphs.
import { readLineChars, withoutNumbering } from './text.ts'

export const mostPieceChars = 1200
/** Below this, a piece's heading would cost about as much as the piece. */
const leastPieceChars = 240

/** Splits between lines only. Joining the results with line breaks gives the original text. */
export function splitText(text: string): string[] {
  const lines = text.split('\n')
  const bare = lines.map((line) => withoutNumbering(line.slice(0, readLineChars)).trim())
  const offsets = [0]
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1)
  const size = (from: number, to: number): number => (offsets[to] ?? 0) - (offsets[from] ?? 0) - 1

  const cuts = [0]
  const start = (): number => cuts.at(-1) ?? 0
  let inSection = false
  let paragraph = 0
  for (const [at, line] of bare.entries()) {
    if (line !== '' && bare[at - 1] === '') paragraph = at
    if (section.test(line)) {
      // A file's header stays with its first hunk.
      if (at > start() && !bare[at - 1]?.startsWith('+++ ')) cuts.push(at)
      inSection = true
    } else if (!inSection && definedIn(line) !== undefined) {
      let top = at
      while (top > start() && preamble.test(bare[top - 1] ?? '')) top--
      if (size(start(), top) >= leastPieceChars) cuts.push(top)
    }
    if (size(start(), at + 1) > mostPieceChars && size(start(), paragraph) >= leastPieceChars)
      cuts.push(paragraph)
    if (size(start(), at + 1) > mostPieceChars && at > start()) cuts.push(at)
  }
  return cuts.map((from, at) => lines.slice(from, cuts[at + 1]).join('\n'))
}

const section =
  /^(?:diff --git |@@ -\d|_{3,} .+ _{3,}$|={3,} .+ ={3,}$|---- .+ ----$|(?:--- )?FAIL[: ]|ERROR: \w+ \(|[●✖] |not ok \d|\d+\) \S)/
/** Comments, decorators and attributes belong to the definition below them. */
const preamble = /^(?:@|#|\/\/|\/?\*)/

const modifiers = String.raw`(?:(?:export|default|pub(?:\(\w+\))?|public|private|protected|internal|static|final|abstract|async|unsafe|override) )`
const definitions = [
  String.raw`${modifiers}*(?:defp?|class|function\*?|fn|fun|func(?: \([^)]*\))?|struct|enum|trait|interface|impl|module|type) (?:self\.)?(\w+)(?= ?[(<:={]|$| (?:extends|implements|for|struct|interface|do)\b)`,
  String.raw`${modifiers}*(?:const|let) (\w+)(?::[^=]+)? = (?:async )?(?:function\b|\([^)]*\)[^=]*=>)`,
  String.raw`${modifiers}+(?:[\w<>[\],.?]+ ){0,4}(\w+)\(`,
  // C's functions and JavaScript's methods have no keyword.
  String.raw`(?:[\w:<>*&]+ ){0,3}[*&]?(?!(?:if|for|while|switch|catch|match|function)\b)(\w+)\([^()]*\)(?:: [^{]+)? \{$`,
]
const definition = new RegExp(`^(?:${definitions.join('|')})`)

/** The function or class that a line, without numbering or indentation, starts to define. */
export function definedIn(line: string): string | undefined {
  return definition.exec(line.slice(0, readLineChars))?.slice(1).find(Boolean)
}
