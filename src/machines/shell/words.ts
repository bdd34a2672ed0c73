// What the quotes, escapes and variables in a word mean.

const dollarQuoted = String.raw`\$'[^'\\]*(?:\\[^][^'\\]*)*'`
const singleQuoted = `'[^']*'`
const doubleQuoted = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"`
const escaped = String.raw`\\[^]?`

/** The pattern of one quoted or escaped part of a word. */
export const quoted = `${dollarQuoted}|${singleQuoted}|${doubleQuoted}|${escaped}`
/** The same, but a quote that is never closed runs to the end of the text. */
export const quotedOrUnclosed = `${dollarQuoted}|${singleQuoted}?|${doubleQuoted}?|${escaped}`

// `$$` is one variable, so its second `$` cannot open a `$'…'`.
const quotedParts = new RegExp(String.raw`\$\$|${quoted}`, 'g')
const allParts = new RegExp(String.raw`(${quotedOrUnclosed})|(?:[^'"\\$]+|\$\$|(?!${dollarQuoted})\$)+`, 'g')

export interface WordPart {
  /** Without its quotes or escapes. */
  text: string
  /** The shell expands nothing in a `literal` part, and only `$` and backquotes in a `double` one. */
  quoting: 'none' | 'double' | 'literal'
}

export function partsOf(word: string): WordPart[] {
  return [...word.matchAll(allParts)].flatMap(([part, inQuotes]): WordPart[] => {
    if (inQuotes === undefined) return [{ text: part, quoting: 'none' }]
    if (part.startsWith('\\')) return [{ text: part === '\\\n' ? '' : part.slice(1), quoting: 'literal' }]
    if (part.startsWith('$')) return [{ text: decodeEscapes(part.slice(2, -1)), quoting: 'literal' }]
    const inside = part.slice(1, part.endsWith(part.charAt(0)) ? -1 : undefined)
    if (part.startsWith("'")) return [{ text: inside, quoting: 'literal' }]
    return inside.split(/\\(["\\$`])/).map((text, at) => ({ text, quoting: at % 2 ? 'literal' : 'double' }))
  })
}

export function unquote(word: string): string {
  if (!/['"\\]/.test(word)) return word
  return partsOf(word)
    .map(({ text }) => text)
    .join('')
}

/** The text without its quoted and escaped parts. Any quote that is left is never closed. */
export function outsideQuotes(text: string): string {
  return text.replace(quotedParts, (part) => (part === '$$' ? part : ''))
}

/**
 * Unquotes a word and replaces its variables. `valueOf` gets a name, or all that is between the braces of `${…}`.
 * Braces are expanded inside single quotes too, because `sh -c '${RUN} a'` usually inherits the variable.
 */
export function expandVariables(word: string, valueOf: (reference: string) => string): string {
  const withBraces = (text: string): string =>
    text.replace(/\$\{[^}]*|\$([*@#?$!-]|\w*)/g, (found, name?: string) =>
      name === undefined ? found : `\${${name}}`,
    )
  return partsOf(word)
    .map(({ text, quoting }) => (quoting === 'literal' ? text : withBraces(text)))
    .join('')
    .replace(/\$\{((?:[^{}]|\{[^{}]*\})*)\}/g, (_, reference: string) => valueOf(reference))
}

const escapeSequence = /\\([0-7]{1,3}|x\p{AHex}{1,2}|u\p{AHex}{1,4}|U\p{AHex}{1,8}|c\\\\|c?[^])/gu
const namedEscapes = new Map(
  Object.entries({ a: '\x07', b: '\b', e: '\x1b', E: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }),
)

/** The inside of bash's `$'…'`, which ends at a NUL. */
function decodeEscapes(text: string): string {
  const decoded = text.replace(escapeSequence, (sequence, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCharCode(parseInt(code, 8) % 256)
    if (/^c./s.test(code)) return code === 'c?' ? '\x7f' : String.fromCharCode(code.charCodeAt(1) % 32)
    const point = /^[xuU]./.test(code) ? parseInt(code.slice(1), 16) : Infinity
    if (point <= 0x10ffff) return String.fromCodePoint(point)
    return /['"\\?]/.test(code) ? code : (namedEscapes.get(code) ?? sequence)
  })
  return decoded.split('\0', 1).join('')
}
