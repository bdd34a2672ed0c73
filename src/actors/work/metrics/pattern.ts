// Finds a metric by a person's regular expression.
import { joined, msg } from '../../../machines/base/message.ts'
import { numbersIn } from './auto.ts'
import { numbersSeen, readingOf } from './found.ts'
import { partsOf } from './json.ts'
import { leadingQuantity } from './quantity.ts'
import { streamNames, type Read, type Streams } from './streams.ts'

/** The group only marks where the value starts, so that a pattern which leaves out the unit cannot lose it. */
export function readByPattern(name: string, pattern: string, streams: Streams): Read {
  const matchesIn = (text: string): RegExpExecArray[] => [
    ...text.replaceAll(/\r\n?/g, '\n').matchAll(new RegExp(pattern, 'dgm')),
  ]
  const matches = { stdout: matchesIn(streams.stdout), stderr: matchesIn(streams.stderr) }
  const stream = streamNames.find((one) => matches[one].length > 0)
  const match = stream && matches[stream].at(-1)
  if (match === undefined) {
    const output = `${streams.stderr}\n${streams.stdout}`
    const seen = numbersSeen(numbersIn(partsOf(output)), output)
    return { problem: joined([msg`Nothing in the evaluator's output matches ${pattern}.`, seen], '\n') }
  }

  const [start] = match.indices?.groups?.value ?? match.indices?.[1] ?? [match.index]
  const before = match.input.slice(match.input.lastIndexOf('\n', start) + 1, start)
  const [after = ''] = match.input.slice(start).split('\n', 1)
  const isPartOfNumber = /(\d[.,]?|(?:^|[\s:=])[-.])$/.test(before) && /^[\d.]/.test(after)
  const quantity = isPartOfNumber ? 'ambiguous' : leadingQuantity(after)
  return {
    ...readingOf(name, { label: name, isExact: true, quantity, line: before + after, form: 'pattern' }, []),
    printed: { times: matches.stdout.length + matches.stderr.length, form: 'pattern', stream },
  }
}
