// Which commands run tests, and how they came out.
import { baseName } from '../shell/base-name.ts'
import { splitShell } from '../shell/commands.ts'

export interface TestRun {
  /** The runner and its targets. A rerun of the same tests has the same key. */
  key: string
  outcome: 'passed' | 'failed' | 'unknown'
  failing: string[]
}

const mostFailing = 20
const readLineChars = 400

export function testRunOf(
  command: string,
  output: string,
  exitCode: number | undefined,
): TestRun | undefined {
  const parts = splitShell(command)
  const keys = parts.map(({ words }) => keyOf(words))
  const last = keys.findLastIndex((key) => key !== undefined)
  if (last < 0) return undefined

  const lines = output.split('\n').map((line) => line.slice(0, readLineChars).replace(colour, '').trim())
  const code = exitCode ?? exitCodeIn(lines)
  const after = parts.slice(last).map(({ followedBy }) => followedBy)
  const failing = [...new Set(lines.flatMap(failingTestIn))].slice(0, mostFailing)
  const runners = keys.filter((key) => key !== undefined)
  const key = [...new Set(runners)].join(' && ')

  const alone = runners.length === 1
  // In `pytest && x`, exit code 0 means that the tests passed, but any other code may come from `x`.
  if (code === 0 && alone && after.every((operator) => operator === '&&' || operator === ''))
    return { key, outcome: 'passed', failing: [] }
  if ((code !== undefined && code !== 0 && after.length === 1) || lines.some((line) => failure.test(line)))
    return { key, outcome: 'failed', failing }
  if (failing.length > 0) return { key, outcome: 'failed', failing }
  return { key, outcome: lines.some((line) => success.test(line)) ? 'passed' : 'unknown', failing }
}

function exitCodeIn(lines: string[]): number | undefined {
  const code = /^\[exit code: (\d+)\]$/.exec(lines.findLast((line) => line !== '') ?? '')?.[1]
  return code === undefined ? undefined : Number(code)
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'))

/** A program that only starts the runner, such as `npx`. It is left out of the key. */
const launcher = anyOf(
  /^(?:npx|bunx|pnpx|uvx|(?:npm|pnpm|yarn|bundle) (?:exec|dlx)|(?:uv|poetry|pipenv|pdm|hatch|conda) run) /,
  /^(?:(?:python[\d.]*|py|coverage run)(?: -[WX] ?\S+| -[a-ln-zA-Z]+)*(?: -m)?|php|bash|sh) /,
  /^(?:pnpm|yarn|bun)(?: run)? (?=vitest|jest|mocha|playwright)/,
)
const optionWithValue = String.raw`(?:--(?:filter|prefix|cwd|dir|workspace|with|extra|group|python)|-[CFwnp]|workspace) \S+`
const leadingOptions = String.raw`(?:${optionWithValue} |-\S+ ){0,8}`
const launcherOptions = new RegExp(`^${leadingOptions}`)
const runner = new RegExp(
  `^(?:${
    anyOf(
      /vitest|jest|mocha|ava|pytest|py\.test|unittest|nose2|nosetests|tox|nox|rspec|phpunit|pest|ctest/,
      /(?:node|tsx) (?:-\S+ (?:[^-\s]\S* )?){0,8}--test/,
      new RegExp(
        String.raw`(?:npm|pnpm|yarn|bun) ${leadingOptions}(?:run(?:-script)? )?(?:t|tests?(?:[:-]\S+)?)`,
      ),
      /runtests\.py|(?:manage\.py|django-admin|django|setup\.py) test/,
      /cargo (?:\+\S+ )?(?:test|nextest)/,
      /(?:go|dotnet|mix|swift|deno|playwright|bazel|rails|rake|composer|artisan|dart|flutter|cabal|stack|zig build|nx|turbo(?: run)?) test/,
      /(?:make|just) (?:\S+ ){0,8}(?:tests?(?:[_-]\S+)?|check)/,
      /(?:mvnw?|gradlew?|sbt) (?:\S+ ){0,12}(?:(?:\S*:)?(?:test|\w+Test)|verify|check)/,
    ).source
  })(?: |$)`,
)
const runsNothing =
  /^--(?:help|version|collect-only|co|listTests|list|no-run|dry-run)$|^-DskipTests(?:=true)?$/
const verbosity = anyOf(
  /^(?:-[vqsx]+|-r[a-zA-Z]|--|--(?:verbose|quiet|silent|no-header|no-color|nocapture|disable-warnings))$/,
  /^--(?:tb|colou?r|reporter|verbosity)(?:=|$)/,
)

function keyOf(words: string[]): string | undefined {
  if (words.some((word) => runsNothing.test(word))) return undefined
  const isVerbosity = (word: string, at: number): boolean =>
    verbosity.test(word) ||
    /^--(?:tb|reporter|verbosity)$/.test(words[at - 1] ?? '') ||
    (words[at - 1] === '-v' && /^\d$/.test(word))
  let line = words.filter((word, at) => !isVerbosity(word, at)).join(' ')
  for (let depth = 0; depth < 4; depth++) {
    line = line.replace(/^\S+/, (program) => baseName(program).replace(/\.(?:exe|cmd|bat)$/, ''))
    if (runner.test(line)) return line.replace(/^(npm|pnpm|yarn|vitest) run(?= |$)/, '$1')
    if (!launcher.test(line)) break
    line = line.replace(launcher, '').replace(launcherOptions, '')
  }
  return undefined
}

const colour = new RegExp(String.raw`${String.fromCharCode(27)}\[[\d;]*m`, 'g')

const failure = anyOf(
  /\b[1-9]\d* (?:failed|failing|failures?|fail)\b|\b[1-9]\d* errors? (?:in|during) /,
  /\b(?:Failures|Errors|Failed): +[1-9]|^[#ℹ] fail [1-9]|^Errors +[1-9]\d* errors?$/,
  /^(?:FAIL|FAILED|FAILURES!)(?:\s|$)|BUILD FAIL|^test result: FAILED|^error: could not compile/,
  /^make(?:\[\d+\])?: \*\*\*|^npm (?:ERR!|error)|ELIFECYCLE|[1-9]\d* tests failed/,
)
const success = anyOf(
  /\b[1-9]\d* (?:passed|passing|pass)\b|\b0 failures\b|^[#ℹ] pass [1-9]|^OK(?: \(|$)|^PASS\b|^ok\s+\D/,
  /BUILD SUCCESS|^Passed!|^100% tests passed|Failures: 0, Errors: 0|congratulations :\)/,
)

const failingTest = [
  /^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - .*)?$/, // pytest
  /^(\S+::\S+) (?:FAILED|ERROR)\b/, // pytest -v
  /^(?:FAIL|ERROR): (\w+ \([\w.]+\))/, // unittest
  /^FAIL +(\S.* > .+)$/, // vitest
  /^● (?!Console$)(.+)$/, // jest
  /^(?:✖|\(fail\)) (.+) [([][\d.]+m?s[)\]]$/, // node, bun
  /^not ok \d+ (?:- )?([^#]+)$/, // TAP
  /^test (\S+) \.\.\. FAILED$/, // cargo
  /^--- FAIL: (\S+)/, // go
  /^\[ERROR\] (\S+) .*Time elapsed.*<<< (?:FAILURE|ERROR)!$/, // maven
  /^(\S+ > .+) FAILED$/, // gradle
  /^Failed (\S+) \[/, // dotnet
  /^rspec (\S+:\d+) #/,
  /^\d+\) (\S+::\w+|test .+ \([\w.]+\)$)/, // phpunit, mix
  /^\d+ - (\S+) \((?:Failed|Timeout|SEGFAULT)\)$/, // ctest
  /^Test Case '(.+)' failed/, // swift
]

function failingTestIn(line: string): string[] {
  for (const pattern of failingTest) {
    const name = pattern.exec(line)?.[1]
    if (name !== undefined && name !== 'Tests') return [name]
  }
  return []
}
