// How long ranking and composing take on seeded synthetic sessions of growing size.
import { cpus } from 'node:os'
import { compose, rank } from '../src/machines/selection/select.ts'
import { charsPerToken, type CallStep, type Step } from '../src/machines/session/step.ts'
import { median } from './support.ts'

const budgetTokens = 16_000
const rounds = 7

let seed = 1
const below = (limit: number): number => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
  return Math.floor((seed / 2 ** 32) * limit)
}
const times = (count: number, make: () => string): string => Array.from({ length: count }, make).join('\n')
const name = (): string => `${['parse', 'load', 'render', 'check'][below(4)]}_item${below(5000)}`
const statement = (): string => `    ${name()} = ${name()}(${name()}, ${below(100)})`
const definition = (): string => `def ${name()}(self, value):\n${times(3 + below(20), statement)}\n`
const numbered = (text: string): string =>
  text
    .split('\n')
    .map((line, at) => `${at + 1}: ${line}`)
    .join('\n')
const failure = (): string =>
  `____ test_${name()} ____\n${times(8, statement)}\nE   AssertionError: ${name()}`

function randomCall(): Pick<CallStep, 'call' | 'output' | 'exitCode'> {
  const path = `src/part${below(20)}/file${below(10)}.py`
  switch (below(6)) {
    case 0:
      return { call: { tool: 'edit', path, old: statement(), new: times(5, statement) }, output: 'Edited.' }
    case 1:
      return {
        call: { tool: 'bash', command: `pytest tests/t${below(9)}.py` },
        output: times(3, failure),
        exitCode: 1,
      }
    case 2:
      return {
        call: { tool: 'bash', command: `grep -rn ${name()} src | head -30` },
        output: times(30, () => `${path}:${below(900)}:${statement()}`),
      }
    default:
      return { call: { tool: 'read', path }, output: numbered(times(1 + below(10), definition)) }
  }
}

function session(tokens: number): Step[] {
  const steps: Step[] = []
  for (let [id, chars] = [1, 0]; chars < tokens * charsPerToken; id++) {
    const text = `The problem is in ${name()}, so I will look at ${name()}.`
    const step: Step =
      id % 200 === 1 ? { kind: 'user', id, text } : { kind: 'call', id, text, ...randomCall() }
    steps.push(step)
    chars += text.length + (step.kind === 'call' ? step.output.length : 0)
  }
  return steps
}

function timed(steps: Step[]): number {
  const began = performance.now()
  compose(rank({ task: 'Fix the parser.', old: steps.slice(0, -3), tail: steps.slice(-3) }), budgetTokens)
  return performance.now() - began
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`)
console.table(
  [100_000, 250_000, 500_000, 1_000_000].map((tokens) => {
    const steps = session(tokens)
    const runs = Array.from({ length: rounds }, () => timed(steps))
    return {
      tokens,
      steps: steps.length,
      'first ms': Math.round(runs[0] ?? NaN),
      'median ms': Math.round(median(runs)),
      'ms per 100,000': Math.round((median(runs) * 100_000) / tokens),
    }
  }),
)
