// Whether a command may change a file.
import { splitShell, type SimpleCommand } from './commands.ts'
import { hasSubstitution } from './substitutions.ts'

/** False only when every part of the command line is known to do nothing but read. */
export function mayWrite(command: string): boolean {
  return (
    hasSubstitution(command) || splitShell(command).some((part) => part.writesTo.length > 0 || !reads(part))
  )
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
