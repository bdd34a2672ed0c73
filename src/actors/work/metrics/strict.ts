// The two parsers that take a metric from one fixed place: final-line-json-v1 and metric-lines-v1.
import { msg, type Message } from '../../../machines/base/message.ts'
import { readingOf, shown, type Found } from './found.ts'
import { named, parseJson, partsOf, valuesIn, type JsonValue } from './json.ts'
import { wholeQuantity } from './quantity.ts'
import type { Read } from './streams.ts'

const markedLine = /^METRIC\s+([^=]{1,80})=(.*)$/
const plainLine = /^([^:|]{1,80}):(.*)$/

const unquotedIn = (json: object = {}): JsonValue[] => valuesIn(json).filter(({ isQuoted }) => !isQuoted)

/** The output ends with a JSON object that has the metric. */
export function readFinalJson(name: string, stdout: string): Read {
  const parts = partsOf(stdout)
  const valueIn = (json: object | undefined): Found | undefined =>
    named(name, unquotedIn(json)).find(({ isExact, quantity }) => isExact && quantity !== undefined)
  const last = parts.at(-1)
  const found = valueIn(last?.json)
  if (found === undefined)
    return {
      problem: msg`The evaluator must end its output with {${JSON.stringify(name)}: <a finite number>}, but ${seen(last?.text)}`,
    }
  const others = unquotedIn(last?.json)
    .filter(({ path }) => Object.hasOwn(last?.json ?? {}, path))
    .map((one) => ({ ...one, label: one.path, isExact: true }))
  const times = parts.filter(({ text, json }) =>
    valueIn(json ?? parseJson(text.slice(text.indexOf('{')))),
  ).length
  return { ...readingOf(name, found, others), printed: { form: 'json', times } }
}

/** The last line for the name wins, even if it holds no number. A METRIC line wins over any other. */
export function readLines(name: string, stdout: string): Read {
  const lines = stdout.split(/[\r\n]/).map((line) => line.trim())
  const all = [...pairsIn(lines, plainLine, 'plain'), ...pairsIn(lines, markedLine, 'marked')]
  const own = all.filter(({ label }) => label === name)
  const found = own.at(-1)
  if (found?.quantity !== undefined)
    return { ...readingOf(name, found, all), printed: { form: found.form, times: own.length } }
  const why = found === undefined ? seen(lines.findLast(Boolean)) : msg`its value was: ${shown(found.text)}`
  return {
    problem: msg`The evaluator must print "${name}: <a finite number>" or "METRIC ${name}=<a finite number>" on a line of its own, but ${why}`,
  }
}

function pairsIn(lines: string[], shape: RegExp, form: Found['form']): (Found & { text: string })[] {
  return lines.flatMap((line) => {
    const [, key, text] = shape.exec(line) ?? []
    if (key === undefined || text === undefined) return []
    return [{ label: key.trim(), isExact: true, quantity: wholeQuantity(text), line, form, text }]
  })
}

function seen(lastLine: string | undefined): Message {
  return lastLine === undefined ? msg`it printed nothing` : msg`its last line was: ${shown(lastLine)}`
}
