import { z } from 'zod'

export type Reading = { metric: number } | { problem: string }

const shownLineChars = 300

/** `final-line-json-v1`: the last line that is not blank is a JSON object with the metric as a number. */
export function readMetric(stdout: string, name: string): Reading {
  const text = stdout.trim()
  const line = text.slice(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1).trim()
  const parsed = z.object({ [name]: z.number() }).safeParse(parseJson(line))
  const metric = parsed.data?.[name]
  if (metric !== undefined) return { metric }

  const shown = line.length > shownLineChars ? `${line.slice(0, shownLineChars)}…` : line
  const seen = line === '' ? 'it printed nothing' : `its last line was: ${shown}`
  return {
    problem: `The evaluator must end its output with {${JSON.stringify(name)}: <a finite number>}, but ${seen}`,
  }
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}
