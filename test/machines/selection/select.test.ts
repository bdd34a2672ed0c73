import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  compose,
  piecesOf,
  rank,
  shortlist,
  usersWords,
  type Ranking,
} from '../../../src/machines/selection/select.ts'
import type { Step, ToolCall } from '../../../src/machines/session/step.ts'

const says = (kind: 'user' | 'reply' | 'note', text: string): Step => ({ kind, id: 0, text })
const calls = (call: ToolCall, output: string, rest = {}): Step => ({
  kind: 'call',
  id: 0,
  text: '',
  call,
  output,
  ...rest,
})
const bash = (command: string, output = '', exitCode = 0): Step =>
  calls({ tool: 'bash', command }, output, { exitCode })
const read = (path: string, output: string): Step => calls({ tool: 'read', path }, output)
const edit = (path: string, rest = {}): Step =>
  calls({ tool: 'edit', path, old: 'x = 1', new: 'x = 2' }, 'Done', rest)
const code = (name: string): string =>
  [`def ${name}():`, ...Array.from({ length: 12 }, (_, n) => `    step_${n} = ${name}_part(${n})`)].join('\n')
const filler = (count: number): Step[] =>
  Array.from({ length: count }, (_, n) => read(`src/f${n}.py`, code(`filler${n}`)))
const numbered = (steps: Step[], first = 1): Step[] => steps.map((step, at) => ({ ...step, id: first + at }))

const ranked = (old: Step[], task = 'Fix it.', tail: Step[] = []): Ranking =>
  rank({ task, old: numbered(old), tail: numbered(tail, old.length + 1) })
const textOf = (old: Step[], budget = 1000, task?: string, tail?: Step[]): string =>
  compose(ranked(old, task, tail), budget).text
const copies = (text: string, part: string): number => text.split(part).length - 1
const failure = '____ test_total ____\nE   AssertionError: 3 != 4 in settle\nFAILED t.py::test_total - 3 != 4'

test('keeps text verbatim, under its id and source, and tells the agent about recall', () => {
  const view = '7:   a = 1 \n8: \tb = 2'
  const { text, kept, archived } = compose(ranked([read('src/a.py', view)]), 1000)
  expect(text).toContain(`[1.1] read src/a.py\n${view}`)
  expect(text).toContain('`recall`')
  expect({ kept, archived }).toEqual({ kept: [{ id: '1.1', source: 'read src/a.py' }], archived: 0 })
})

test('keeps the code that the task names, though it is old', () => {
  const old = [read('src/a.py', code('settle')), ...filler(30)]
  expect(textOf(old, 1000, 'Fix `settle`.')).toContain(code('settle'))
  expect(textOf(old)).not.toContain(code('settle'))
})

test('keeps the code that the tail is about', () => {
  const old = [read('src/a.py', code('settle')), ...filler(30)]
  expect(textOf(old, 1000, '', [says('reply', 'Now for settle.')])).toContain(code('settle'))
})

test('keeps a failure until its test passes', () => {
  const old = [bash('pytest t.py', failure, 1), ...filler(30)]
  expect(textOf(old)).toContain(failure)
  expect(textOf([...old, bash('pytest -q t.py', '1 passed')])).not.toContain('[1.2] $ pytest t.py\n')
})

test('marks the output of a test as stale once it has run again', () => {
  const old = [bash('pytest', failure, 1), bash('pytest -q', '1 passed')]
  expect(textOf(old)).toContain(`$ pytest (stale after step 2)\n${failure}`)
})

test('does not let a hundred failures crowd out the code', () => {
  const failures = Array.from(
    { length: 100 },
    (_, n) => `___ test_${n} ___\n${code(`case${n}`)}\nE   assert 0`,
  )
  expect(textOf([read('a.py', code('settle')), bash('pytest', failures.join('\n'), 1)], 1500)).toContain(
    code('settle'),
  )
})

test('keeps one copy of duplicates, whatever their line numbers', () => {
  const withNumbers = code('settle').replace(/^/gm, (_, offset) => `${offset}: `)
  expect(copies(textOf([read('a.py', withNumbers), bash('cat a.py', code('settle'))]), 'def settle')).toBe(1)
})

test('does not repeat what the task or the tail shows', () => {
  const view = read('a.py', code('settle'))
  expect(textOf([view], 1000, '', [view])).not.toContain('def settle')
  expect(textOf([view], 1000, `Fix:\n${code('settle')}`)).not.toContain('def settle')
})

test.each([
  ['loss 0.31\ndone', 'loss 0.29\ndone'],
  ['12: rows', '13: rows'],
  ['4096\tbuild', '8192\tbuild'],
])('does not take %j and %j for duplicates', (first, second) => {
  const text = textOf([bash('./measure', first), bash('./measure', second)])
  expect(text).toContain(first)
  expect(text).toContain(second)
})

test.each([
  ['a failure', bash('pytest', failure, 1)],
  ['a review', says('note', 'DEFECTS: settle rounds down.')],
])('pulls in the definition that %s refers to', (_, report) => {
  const helper = read('tests/helper.py', code('settle'))
  expect(textOf([helper, ...filler(30), report])).toContain(code('settle'))
  expect(textOf([helper, ...filler(30), says('reply', report.text || failure)])).not.toContain(code('settle'))
})

const script = `p = 'src/a.py'\nopen(p, 'w').write('')`

test.each([
  ['the edit tool', [edit('src/a.py')]],
  ['sed', [bash(`cd src && sed -i 's/1/2/' a.py`)]],
  ['a redirect', [bash('echo x >> ./src/a.py')]],
  ['an inline script', [bash(`python - <<'END'\n${script}\nEND`)]],
  ['a saved script', [bash(`cat > fix.py <<'END'\n${script}\nEND`), bash('python fix.py')]],
  ['git', [bash('git stash')]],
])('marks a view as stale after a change by %s', (_, steps) => {
  const view = read('/repo/src/a.py', code('settle'))
  const mark = `read /repo/src/a.py (stale after step ${steps.length + 1})`
  expect(textOf([view, ...steps])).toContain(mark)
  expect(textOf([view], 1000, '', steps)).toContain(mark)
})

test('marks search results as stale too', () => {
  expect(textOf([bash('grep -rn x src', 'src/a.py:3:x = 10'), edit('src/a.py')])).toContain(
    'src (stale after step 2)',
  )
})

test('leaves a view unmarked after an earlier edit, a failed edit or an edit elsewhere', () => {
  const old = [edit('a.py'), read('a.py', code('settle')), edit('a.py', { isError: true }), edit('b.py')]
  expect(textOf(old)).toContain('[2.1] read a.py\n')
})

test("always keeps the user's messages, and says when they alone are too long", () => {
  const rule = 'Never touch\n  the `vendor` folder. '.repeat(20)
  const old = [says('user', rule), ...filler(50), says('user', 'Go on.')]
  const words = usersWords(numbered(old))
  expect(words).toContain(rule)
  expect(compose(ranked(old), 500)).toMatchObject({ fits: true, text: expect.stringContaining(words) })
  expect(compose(ranked(old), 50)).toMatchObject({ fits: false, text: words, kept: [] })
  expect(usersWords(filler(1))).toBe('')
})

test('keeps a trail of files changed, tests run and conclusions', () => {
  const finding = calls({ tool: 'read', path: 'b.py' }, '', {
    text: 'It fails because of rounding. Let me look.',
  })
  const old = [
    edit('a.py'),
    bash('pytest', failure, 1),
    bash('go test'),
    finding,
    says('reply', 'Half done.'),
  ]
  expect(textOf([...old, ...filler(100)])).toContain(
    [
      '[1] changed a.py',
      '[3] ran go test: passed',
      '[2] ran pytest: failed (t.py::test_total)',
      '[4] said: It fails because of rounding.',
      '[5] said: Half done.',
    ].join('\n'),
  )
})

test('archives the rest a line each', () => {
  expect(textOf(filler(8), 700)).toContain('## Archived\n[1] read src/f0.py\n[2] read src/f1.py')
})

test('groups a long archive into ranges that cover every step left out', () => {
  const { text, kept } = compose(ranked(filler(500)), 2000)
  const ranges = [...text.matchAll(/^\[(\d+)-(\d+)\] f\d+\.py/gm)].map(([, from, to]) => [
    Number(from),
    Number(to),
  ])
  const listed = (id: number): boolean => ranges.some(([from = 0, to = 0]) => from <= id && id <= to)
  const missing = numbered(filler(500)).filter(
    ({ id }) => !listed(id) && !kept.some((piece) => piece.id === `${id}.1`),
  )
  expect(missing).toEqual([])
})

test('shortlists the best pieces under the latest request and the tests that still fail', () => {
  const old = [
    bash('pytest', failure, 1),
    ...filler(30),
    says('user', `Now the totals. ${'More. '.repeat(900)}`),
  ]
  const { problem, pieces } = shortlist(ranked(old), 5)
  expect(problem).toMatch(/^Now the totals\..*\nran pytest: failed \(t\.py::test_total\)$/)
  expect(problem.length).toBeLessThanOrEqual(1500)
  expect(pieces).toHaveLength(5)
  expect(pieces[0]?.text).toBe(failure)
})

test.each([0.9, 0.2])("keeps the judge's best, at %d, ahead of pieces that it did not judge", (relevance) => {
  const opinion = new Map([
    ['1.1', relevance],
    ['2.1', 0.1],
  ])
  expect(compose(ranked(filler(30)), 250, opinion).kept.map(({ id }) => id)).toEqual(['1.1'])
})

test("breaks the judge's ties by the local order", () => {
  const ranking = ranked(filler(30))
  const ties = new Map(
    shortlist(ranking, 20)
      .pieces.reverse()
      .map(({ id }) => [id, 0.7]),
  )
  expect(compose(ranking, 800, ties)).toEqual(compose(ranking, 800))
})

test('stays within any budget, and accounts for every piece', () => {
  const text = fc
    .array(
      fc.oneof(
        fc.string({ unit: 'binary' }),
        fc.nat(20).map((n) => code(`f${n}`)),
        fc.constant(failure),
      ),
    )
    .map((lines) => lines.join('\n'))
  const path = fc.constantFrom('a.py', '/repo/b.py')
  const step = fc.oneof(
    fc.tuple(fc.constantFrom('user', 'reply', 'note'), text).map(([kind, said]) => says(kind, said)),
    fc.tuple(fc.oneof(text, fc.constant('pytest')), text, fc.nat(1)).map((parts) => bash(...parts)),
    fc.tuple(path, text).map((parts) => read(...parts)),
    path.map((file) => edit(file)),
  )
  return fc.assert(
    fc.property(fc.array(step, { size: 'medium', maxLength: 30 }), fc.nat(5000), (steps, budget) => {
      const { text: result, kept, archived, fits } = compose(ranked(steps), budget)
      const words = usersWords(numbered(steps))
      const pieces = numbered(steps).flatMap((each) => (each.kind === 'user' ? [] : piecesOf(each)))
      expect(fits).toBe(words.length <= budget * 4)
      expect(result.length).toBeLessThanOrEqual(Math.max(budget * 4, words.length))
      expect(result).toContain(words)
      expect(kept.length + archived).toBe(pieces.length)
      for (const { id } of kept)
        expect(`${result}\n`).toContain(`\n${pieces.find((piece) => piece.id === id)?.text}\n`)
    }),
    { seed: 1, numRuns: 200 },
  )
})
