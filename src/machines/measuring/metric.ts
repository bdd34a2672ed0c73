import * as z from 'zod'
import { messageSchema, msg, type Message } from '../base/message.ts'

export const parserSchema = z.enum(['final-line-json-v1', 'metric-lines-v1', 'wall-time-v1'])
export type Parser = z.infer<typeof parserSchema>

export const readingSchema = z.union([
  z.object({ metric: z.number(), others: z.record(z.string(), z.number()) }),
  z.object({ problem: messageSchema }),
])
export type Reading = z.infer<typeof readingSchema>

/** How often an evaluator printed its metric, and in which form the value that counts was. */
export const printingSchema = z.object({ times: z.number(), form: z.enum(['json', 'marked', 'plain']) })
export type Printing = z.infer<typeof printingSchema>

const shownLineChars = 300
const mostOthers = 30

export function readMetric(
  parser: Parser,
  name: string,
  { stdout, ms }: { stdout: string; ms: number },
): Reading {
  if (parser === 'wall-time-v1') return { metric: Math.round(ms * 1000) / 1000, others: {} }
  if (parser === 'metric-lines-v1') return readLines(stdout, name)
  const reading = readFinalJson(stdout, name)
  if ('metric' in reading || 'problem' in readLines(stdout, name)) return reading
  return {
    problem: msg`${reading.problem}\nIt does print a line for ${name}, which metricParserVersion: metric-lines-v1 reads.`,
  }
}

/** Undefined if the metric is not read from the output. */
export function printingOf(parser: Parser, name: string, stdout: string): Printing | undefined {
  if (parser === 'wall-time-v1') return undefined
  const lines = linesOf(stdout).filter((line) => line.includes(name))
  if (parser === 'final-line-json-v1') {
    const hasMetric = (line: string): boolean =>
      'metric' in readFinalJson(line.slice(line.indexOf('{')), name)
    return { form: 'json', times: lines.filter(hasMetric).length }
  }
  const timesAs = (form: RegExp): number => valuesIn(lines, form).filter(([key]) => key === name).length
  const marked = timesAs(markedLine)
  return { form: marked > 0 ? 'marked' : 'plain', times: marked + timesAs(plainLine) }
}

/** The code under test runs in the evaluator's process, so it could print a better value after the real one. */
export function printingProblem(name: string, base?: Printing, theirs?: Printing): Message | undefined {
  if (base?.times !== 1 || theirs === undefined) return undefined
  if (theirs.times > 1)
    return msg`The output has ${name} ${theirs.times} times, where the base's has it once, so the evaluator's own value is not known.`
  if (theirs.form === base.form) return undefined
  return msg`The output has ${name} in another form than the base's, so it may not come from the evaluator.`
}

/** The last line that is not blank is a JSON object with the metric as a number. */
function readFinalJson(stdout: string, name: string): Reading {
  const line = lastLine(stdout)
  const fields = z.record(z.string(), z.unknown()).safeParse(parseJson(line)).data ?? {}
  return (
    readingOf(new Map(Object.entries(fields)), name) ?? {
      problem: msg`The evaluator must end its output with {${JSON.stringify(name)}: <a finite number>}, but ${seen(line)}`,
    }
  )
}

const markedLine = /^METRIC\s+([^=]{1,80})=(.*)$/
const plainLine = /^([^:|]{1,80}):(.*)$/
const decimal = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i

/**
 * The last line for a name wins even if it holds no number, so a loss that diverges to NaN is not scored by
 * an earlier value.
 */
function readLines(stdout: string, name: string): Reading {
  const lines = linesOf(stdout)
  const texts = new Map([...valuesIn(lines, plainLine), ...valuesIn(lines, markedLine)])
  const numbers = new Map([...texts].map(([key, text]) => [key, decimal.test(text) ? Number(text) : NaN]))
  const given = texts.get(name)
  const found = given === undefined ? seen(lastLine(stdout)) : msg`its value was: ${shortened(given)}`
  return (
    readingOf(numbers, name) ?? {
      problem: msg`The evaluator must print "${name}: <a finite number>" or "METRIC ${name}=<a finite number>" on a line of its own, but ${found}`,
    }
  )
}

function linesOf(stdout: string): string[] {
  return stdout.split(/[\r\n]/).map((line) => line.trim())
}

function valuesIn(lines: string[], form: RegExp): [name: string, value: string][] {
  return lines.flatMap((line) => {
    const [, key, value] = form.exec(line) ?? []
    return key === undefined || value === undefined ? [] : [[key.trim(), value.trim()]]
  })
}

function readingOf(fields: Map<string, unknown>, name: string): Reading | undefined {
  const numbers = [...fields].filter((field): field is [string, number] => Number.isFinite(field[1]))
  const metric = numbers.find(([key]) => key === name)?.[1]
  const others = numbers.filter(([key]) => key !== name).slice(-mostOthers)
  return metric === undefined ? undefined : { metric, others: Object.fromEntries(others) }
}

function lastLine(stdout: string): string {
  const text = stdout.trim()
  return text.slice(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1).trim()
}

function seen(line: string): Message {
  return line === '' ? msg`it printed nothing` : msg`its last line was: ${shortened(line)}`
}

function shortened(text: string): string {
  return text.length > shownLineChars ? `${text.slice(0, shownLineChars)}…` : text
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}
