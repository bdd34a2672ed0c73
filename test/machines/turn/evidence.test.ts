import { expect, test } from 'vitest'
import { factsOf } from '../../../src/machines/session/facts.ts'
import type { CallStep } from '../../../src/machines/session/step.ts'
import { Evidence } from '../../../src/machines/turn/evidence.ts'

type Move = Pick<CallStep, 'call'> & Partial<CallStep>
const run = (command: string, output = '', exitCode = 0): Move => ({
  call: { tool: 'bash', command },
  output,
  exitCode,
})
const fails = (name: string, command = 'pytest') => run(command, `FAILED t.py::${name} - boom\n1 failed`, 1)
const edit: Move = { call: { tool: 'edit', path: 'a.py', old: 'a', new: 'b' } }
const read = (start: number): Move => ({ call: { tool: 'read', path: 'a.py', start } })

/** The moves, counted from 1, after which there is trouble. */
function troubles(moves: Move[], stallSteps = 99) {
  const evidence = new Evidence(stallSteps)
  return moves.flatMap((move, index) => {
    evidence.add({ kind: 'request' })
    for (const fact of factsOf({ kind: 'call', id: 0, text: '', output: '', ...move })) evidence.add(fact)
    return evidence.signals.trouble ? [`${evidence.signals.trouble.kind} ${index + 1}`] : []
  })
}

test.each<[string, Move[], string[]]>([
  ['with edits between', [fails('a'), edit, fails('a'), edit, fails('a')], ['failing 5']],
  [
    'with edits by script',
    [fails('a'), run('python fix.py'), fails('a'), fails('a', 'sed -i s/a/b/ a.py && pytest')],
    ['failing 4'],
  ],
  [
    'under other commands',
    [fails('a'), edit, fails('a', 'pytest t.py'), edit, fails('a', 'uv run pytest -k a')],
    ['failing 5'],
  ],
  [
    'with no name in the output',
    [run('make test', '', 2), edit, run('make test', '', 2), edit, run('make test', '', 2)],
    ['failing 5'],
  ],
  ['with no edit', [fails('a'), fails('a'), run('ls'), fails('a')], []],
  [
    'with edits that were refused',
    [fails('a'), { ...edit, isError: true }, fails('a'), { ...edit, isError: true }, fails('a')],
    [],
  ],
  ['of different tests', [fails('a'), edit, fails('b'), edit, fails('c')], []],
  ['with a pass between', [fails('a'), edit, fails('a'), edit, run('pytest'), edit, fails('a')], []],
])('three failures %s', (_, moves, expected) => expect(troubles(moves)).toEqual(expected))

test.each<[string, Move[], string[]]>([
  ['reading the same lines', [read(1), read(1), read(1)], ['stall 3']],
  ['rerunning a test with the same result', [fails('a'), fails('a'), fails('a')], ['stall 3']],
  ['reading on', [read(1), read(50), read(100)], []],
  ['a test whose result changes', [fails('a'), fails('b'), run('pytest')], []],
])('%s', (_, moves, expected) => expect(troubles(moves, 2)).toEqual(expected))
