// Enough of the shell's grammar to tell what a command line runs. Nothing is expanded.

export interface SimpleCommand {
  /** The program and its arguments, without quotes, assignments, redirects or wrappers such as `timeout`. */
  words: string[]
  /** The files that its output is redirected to. */
  writesTo: string[]
  /** The operator after it: `|`, `&&`, `||`, `&`, `;`, or '' for the last. */
  followedBy: string
}

/** False only when every part of the command line is known to do nothing but read. */
export function mayWrite(command: string): boolean {
  return substitutes(command) || splitShell(command).some((part) => part.writesTo.length > 0 || !reads(part))
}

const quoted = String.raw`'[^']*'?|"[^"\\]*(?:\\[^][^"\\]*)*"?|\\[^]?`
const quotedParts = new RegExp(quoted, 'g')
const redirect = String.raw`(?:\d{0,2}(?:<<<|<<-?|>>|>\||[<>]&|<>|[<>])|&>>?)`
const token = String.raw`#.*|(${redirect})|(&&|\|\||\|&?|[;&\n])|[()]|((?:[^\s'"\\;&|<>()]+|${quoted})+)`

/** The simple commands in order, with those of a `bash -c` script in its place. */
export function splitShell(line: string): SimpleCommand[] {
  const commands: SimpleCommand[] = []
  const tokens = new RegExp(token, 'g')
  const heredocEnds: string[] = []
  let [words, writesTo, pending]: [string[], string[], string] = [[], [], '']
  const finish = (followedBy: string): void => {
    commands.push(...unwrapped({ words, writesTo, followedBy }))
    ;[words, writesTo, pending] = [[], [], '']
  }
  for (let match = tokens.exec(line); match; match = tokens.exec(line)) {
    const [, arrow, operator, raw] = match
    if (arrow) pending = arrow
    else if (operator === '\n') {
      finish(';')
      for (const end of heredocEnds.splice(0)) tokens.lastIndex = afterLine(line, tokens.lastIndex, end)
    } else if (operator) finish(operator === '|&' ? '|' : operator)
    else if (raw && raw !== '\\\n') {
      const word = raw.replace(quotedParts, unquote)
      if (pending === '') words.push(word)
      else if (/^\d*<<-?$/.test(pending)) heredocEnds.push(word)
      else if (pending.includes('>') && isFile(pending, word)) writesTo.push(word)
      pending = ''
    }
  }
  finish('')
  return commands.map((command, at) =>
    at === commands.length - 1 ? { ...command, followedBy: '' } : command,
  )
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

function unquote(part: string): string {
  if (part.startsWith('\\')) return part === '\\\n' ? '' : part.slice(1)
  const inside = part.slice(1, part.endsWith(part.charAt(0)) ? -1 : undefined)
  return part.startsWith("'") ? inside : inside.replace(/\\(["\\$`])/g, '$1')
}

function isFile(arrow: string, target: string): boolean {
  return (
    !/^\/dev\/(?:null|stdout|stderr)$/.test(target) && !(arrow.endsWith('&') && /^(?:\d+|-)$/.test(target))
  )
}

function afterLine(text: string, from: number, wanted: string): number {
  for (let start = from, end = 0; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
    if (text.slice(start, end).trim() === wanted) return end + 1
  }
  return text.length
}

const keywordOrAssignment = /^(?:[{}!]$|(?:if|then|elif|else|fi|while|until|do|done)$|[A-Za-z_]\w*=)/
const wrapper = /^(?:env|time|timeout|nice|nohup|sudo|exec|stdbuf|xargs|xvfb-run|cross-env)$/
const wrapperArgument = /^(?:-(?!o$|-output)|\d+(?:\.\d+)?[smhd]?$|(?:SIG)?(?:KILL|TERM|INT)$)/

function unwrapped(command: SimpleCommand): SimpleCommand[] {
  let wrapped = false
  const start = command.words.findIndex((word) => {
    if (wrapper.test(baseName(word))) return !(wrapped = true)
    return !keywordOrAssignment.test(word) && !(wrapped && wrapperArgument.test(word))
  })
  const words = start < 0 ? [] : command.words.slice(start)
  const bare = words.length > 0 || command.writesTo.length > 0 ? [{ ...command, words }] : []
  const flag = words.findIndex((word) => /^-[a-z]{0,4}c$/.test(word))
  if (flag < 0 || !/^(?:ba|z|da)?sh$/.test(baseName(words[0] ?? ''))) return bare
  const script = splitShell(words[flag + 1] ?? '')
  const last = script.pop()
  if (last === undefined) return bare
  return [...script, { ...command, words: last.words, writesTo: [...last.writesTo, ...command.writesTo] }]
}

/** An apostrophe in a heredoc hides what follows it from the quote rules, so there any `$(` counts. */
function substitutes(command: string): boolean {
  const inert = (part: string): string => (part.startsWith('"') ? part : '')
  return /\$\(|`|[<>]\(/.test(command.includes('<<') ? command : command.replace(quotedParts, inert))
}

const readers = new Set(
  `ls cat grep egrep fgrep head tail wc cd pushd popd pwd echo printf nl cut tr tac rev stat du df which type
   diff cmp comm basename dirname realpath readlink true false test [ [[ : for sleep jq od hexdump strings column
   uname whoami id printenv ps md5sum sha1sum sha256sum seq export set`.split(/\s+/),
)
/** Programs that only read, unless an argument matches. */
const writingArgument = new Map([
  ['find', /^-(?:delete|exec|ok|fprint|fls)/],
  ['fd', /^(?:-\w*[xX]|--exec)/],
  ['rg', /^--pre/],
  ['sort', /^(?:-[a-zA-Z]*o|--o|--compress)/],
  ['tree', /^-[a-zA-Z]*o/],
  ['file', /^(?:-\w*C|--compile)/],
  ['uniq', /^[^-]/],
  ['awk', /^-[^Fv]|system|getline|\||>(?!=)/],
])
const gitReader =
  /^(?:status|diff|log|show|blame|grep|ls-files|ls-tree|rev-parse|rev-list|cat-file|describe)$/
const sedAddress = String.raw`(?:\d+|\$|\+\d+|/(?:[^/\\]|\\.)*/)`
const sedPrint = new RegExp(String.raw`^(?:${sedAddress}(?:,${sedAddress})?)? ?[pq=]?$`)

function reads({ words: [path = '', ...args] }: SimpleCommand): boolean {
  const program = path.replace(/^(?:\/usr)?\/bin\//, '')
  if (program === 'git') {
    const action = args.find((word, at) => !/^(?:-C|-P|--no-pager)$/.test(word) && args[at - 1] !== '-C')
    return gitReader.test(action ?? '') && !args.some((word) => /^(?:--output|--open|-O)/.test(word))
  }
  if (program === 'sed') {
    const [script = '', ...files] = args.filter((word) => !/^-[nEr]+$/.test(word))
    return (
      script.split(';').every((part) => sedPrint.test(part.trim())) && !files.some((word) => word[0] === '-')
    )
  }
  const writing = writingArgument.get(program)
  return writing ? !args.some((word) => writing.test(word)) : readers.has(program)
}
