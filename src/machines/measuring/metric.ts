import * as z from 'zod'

export const parserSchema = z.enum(['final-line-json-v1', 'metric-lines-v1', 'wall-time-v1'])
export type Parser = z.infer<typeof parserSchema>

export const readingSchema = z.union([
  z.object({ metric: z.number(), others: z.record(z.string(), z.number()) }),
  z.object({ problem: z.string() }),
])
export type Reading = z.infer<typeof readingSchema>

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
    problem: `${reading.problem}\nIt does print a line for ${name}, which metricParserVersion: metric-lines-v1 reads.`,
  }
}

/** The last line that is not blank is a JSON object with the metric as a number. */
function readFinalJson(stdout: string, name: string): Reading {
  const line = lastLine(stdout)
  const fields = z.record(z.string(), z.unknown()).safeParse(parseJson(line)).data ?? {}
  return (
    readingOf(new Map(Object.entries(fields)), name) ?? {
      problem: `The evaluator must end its output with {${JSON.stringify(name)}: <a finite number>}, but ${seen(line)}`,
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
  const lines = stdout.split(/[\r\n]/).map((line) => line.trim())
  const valuesBy = (form: RegExp): [string, string][] =>
    lines.flatMap((line) => {
      const [, key, value] = form.exec(line) ?? []
      return key === undefined || value === undefined ? [] : [[key.trim(), value.trim()]]
    })
  const texts = new Map([...valuesBy(plainLine), ...valuesBy(markedLine)])
  const numbers = new Map([...texts].map(([key, text]) => [key, decimal.test(text) ? Number(text) : NaN]))
  const given = texts.get(name)
  const found = given === undefined ? seen(lastLine(stdout)) : `its value was: ${shortened(given)}`
  return (
    readingOf(numbers, name) ?? {
      problem: `The evaluator must print "${name}: <a finite number>" or "METRIC ${name}=<a finite number>" on a line of its own, but ${found}`,
    }
  )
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

function seen(line: string): string {
  return line === '' ? 'it printed nothing' : `its last line was: ${shortened(line)}`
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
