// The parser auto-v1, which finds a metric by its name in JSON or in lines of text.
import { joined, msg } from '../../../machines/base/message.ts'
import { choose, numbersSeen, readingOf, type Found } from './found.ts'
import { named, partsOf, valuesIn, type Part } from './json.ts'
import { afterName, inUnit, namedNumbers } from './lines.ts'
import type { Read, Streams } from './streams.ts'
import { streamNames } from './streams.ts'
import { isKnownUnit } from './units.ts'

/** stderr is read only if stdout lacks the name, and a name is taken for a unit only if both lack it. */
export function readAnywhere(name: string, streams: Streams): Read {
  const parts = { stdout: partsOf(streams.stdout), stderr: partsOf(streams.stderr) }
  for (const find of isKnownUnit(name) ? [byName, byUnit] : [byName]) {
    const found = { stdout: find(name, parts.stdout), stderr: find(name, parts.stderr) }
    const stream = streamNames.find((one) => found[one].length > 0)
    if (stream === undefined) continue
    const chosen = choose(name, inBestForm(found[stream]))
    if (chosen === undefined) continue
    if ('problem' in chosen) return chosen
    const times = [...found.stdout, ...found.stderr].filter(
      ({ label, isExact }) => label === chosen.label || isExact,
    ).length
    return {
      ...readingOf(name, chosen, numbersIn(parts[stream])),
      printed: { times, form: chosen.form, stream, label: subjectOf(chosen) },
    }
  }
  const seen = numbersSeen(
    numbersIn([...parts.stderr, ...parts.stdout]),
    `${streams.stderr}\n${streams.stdout}`,
  )
  return { problem: joined([msg`The evaluator's output has no ${name}.`, seen]) }
}

type Ranked = Found & { rank: number }

/** A `name value` counts beside a `name: value` only if both are about the same thing. */
function inBestForm(all: Ranked[]): Ranked[] {
  const best = all.reduce((least, { rank }) => Math.min(least, rank), Infinity)
  const labels = new Set(all.filter(({ rank }) => rank === best).map(({ label }) => label))
  return all.filter(({ rank, label }) => rank === best || (best > 0 && labels.has(label)))
}

/** Without a JSON value's indexes, since a tool may sort its results. */
function subjectOf({ form, label }: Found): string {
  return form === 'json' ? label.replace(/^\S* /, '') : label
}

function byName(name: string, parts: Part[]): Ranked[] {
  return parts.flatMap(({ text, json }) =>
    json === undefined
      ? afterName(name, text)
      : named(name, valuesIn(json)).map((one) => ({ ...one, rank: 1 })),
  )
}

function byUnit(unit: string, parts: Part[]): Ranked[] {
  return parts.flatMap(({ text }) => inUnit(unit, text)).map((one) => ({ ...one, rank: 0 }))
}

export function numbersIn(parts: Part[]): Found[] {
  return parts.flatMap(({ text, json }) =>
    json === undefined ? namedNumbers(text) : valuesIn(json).map((one) => ({ ...one, isExact: true })),
  )
}
