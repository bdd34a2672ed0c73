// What a failed test run's output says, across the usual runners.
import { clip, plain } from '../../base/text.ts'

/** Best first. */
const failureLines = [
  /AssertionError|AssertionFailedError|assertion .*failed|^\s*--- FAIL|panicked at|expect\(.*\)\./,
  /^E {2,}\S|\b\w*(Error|Exception)\b[:[ ]|^error(\[\w+\])?:|undefined: /,
  /\bFAIL|^not ok|✖|✕/,
]
const noise = /^\s*(at .*[:(]|$)/
const excerptLines = 8

/** The lines that tell of the first failure, or else the output's last. */
export function failingAssertion(output: string): string {
  const lines = plain(output)
    .split('\n')
    .filter((line) => !noise.test(line))
  const first = failureLines
    .map((pattern) => lines.findIndex((line) => pattern.test(line)))
    .find((at) => at >= 0)
  // The test's name or its source line comes just before.
  const start = first === undefined ? Math.max(0, lines.length - excerptLines) : Math.max(0, first - 2)
  const excerpt = lines.slice(start, start + excerptLines)
  const end = excerpt.findIndex(
    (line, index) => index > 2 && /^([-=_]{5,}|\s+generatedMessage:|ℹ)/.test(line),
  )
  return clip(excerpt.slice(0, end < 0 ? undefined : end).join('\n'), 600)
}

const missingName = new RegExp(
  [
    /(?:provide an export named|has no exported member|Named export|cannot import name) ['"](\w+)/,
    /(?:Cannot find module|Failed to (?:load url|resolve import)) ['"]?(?:[^'"\s]*\/)?([\w-]+)/,
    /No module named '(?:[\w.]*\.)?(\w+)/,
    /has no attribute '(\w+)/,
    /(\w+)\)? is not a (?:function|constructor)/,
    /undefined: (?:\w+\.)?(\w+)/,
    /(?:cannot find [\w ,]+|no [\w ]+ named|unresolved import) `(?:[\w:]*::)?(\w+)`/,
    /symbol: +\w+ (\w+)/,
    /(?:undefined reference to|implicit declaration of function) .(\w+)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)

/** The functions and modules that the tests asked for, and the code does not have. */
export function missingNames(output: string): string[] {
  const names = [...plain(output).matchAll(missingName)].flatMap((match) => match.slice(1).filter(Boolean))
  return [...new Set(names)].slice(0, 20)
}
