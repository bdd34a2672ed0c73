import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { compose, rank, standingIn } from '../../../src/machines/selection/select.ts'
import { decisionsIn } from '../../../src/machines/selection/statements.ts'
import type { Instruction, Step } from '../../../src/machines/session/step.ts'

const told = (subject: Instruction['subject'], text: string, name = '', isOver = false): Step => ({
  kind: 'instruction',
  id: 0,
  subject,
  name,
  text,
  isOver,
})
const user: Step = { kind: 'user', id: 0, text: 'Now something else.' }
const reading = (n: number, text = `I found the cause of case ${n}.`): Step => ({
  kind: 'call',
  id: 0,
  text,
  call: { tool: 'read', path: `f${n}.py` },
  output: Array.from({ length: 40 }, (_, line) => `value_${n}_${line} = compute(${line})`).join('\n'),
})
const readings = Array.from({ length: 80 }, (_, n) => reading(n))

function split(old: Step[], tail: Step[] = []) {
  const steps = [...old, ...tail].map((step, at) => ({ ...step, id: at + 1 }))
  return { task: 'Fix it.', old: steps.slice(0, old.length), tail: steps.slice(old.length) }
}
const checkpoint = (old: Step[], budget: number) => compose(rank(split(old)), budget).text

test.each<[string, Step[], Step[], string[]]>([
  ['a later list replaces the earlier', [told('todos', 'old'), told('todos', 'new')], [], ['new']],
  ['a list in the tail replaces it too', [told('todos', 'old')], [told('todos', 'new')], []],
  ['a list that is done', [told('todos', 'open'), told('todos', 'done', '', true)], [], []],
  [
    'two skills, one loaded twice',
    [told('skill', 'a1', 'a'), told('skill', 'b', 'b'), told('skill', 'a2', 'a')],
    [],
    ['a2', 'b'],
  ],
  [
    'a file that was removed',
    [told('file', 'x', 'a/AGENTS.md'), told('file', 'gone', 'a/AGENTS.md', true)],
    [],
    [],
  ],
  ['a plan with open todos', [told('plan', 'plan'), told('todos', 'open'), user], [], ['open', 'plan']],
  ['a plan whose list is done', [told('plan', 'plan'), told('todos', 'done', '', true)], [], ['plan']],
  [
    'a plan that goes on to its next part',
    [told('plan', 'plan'), told('todos', 'done', '', true), user, told('todos', 'next')],
    [],
    ['next', 'plan'],
  ],
  [
    'a plan whose list is done, after a message',
    [told('plan', 'plan'), told('todos', 'done', '', true)],
    [user],
    [],
  ],
  [
    'a plan after a list that is done',
    [told('todos', 'done', '', true), told('plan', 'plan'), user],
    [],
    ['plan'],
  ],
])('what stands: %s', (_, old, tail, texts) => {
  const steps = split(old, tail)
  expect(standingIn(steps.old, steps.tail).map(({ text }) => text)).toEqual(texts)
})

test('an outdated instruction is not kept as evidence, however much room there is', () => {
  const text = checkpoint(
    [told('todos', '- [pending] Drop the table'), told('todos', '- [pending] Keep it')],
    5000,
  )
  expect(text).toContain('Keep it')
  expect(text).not.toContain('Drop the table')
})

test('each instruction is whole or named, and together they leave room for evidence', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 600 }), { maxLength: 8 })
  await fc.assert(
    fc.property(sizes, fc.integer({ min: 500, max: 4000 }), (counts, budget) => {
      const texts = counts.map((count, n) => `rule-${n} `.repeat(count).trim())
      const text = checkpoint(
        [...texts.map((one, n) => told('skill', one, `s${n}`)), ...readings.slice(0, 15)],
        budget,
      )
      const named = /did not fit[^]*?(?=\n## |$)/.exec(text)?.[0] ?? ''
      for (const [n, one] of texts.entries()) {
        const isWhole = text.includes(`the skill s${n}\n${one}`)
        expect([named.includes(`the skill s${n}`), text.includes(`rule-${n}`)]).toEqual([!isWhole, isWhole])
      }
      expect(text.length).toBeLessThanOrEqual(budget * 4)
      expect(texts.filter((one) => text.includes(one)).join('').length).toBeLessThanOrEqual(
        (budget * 4 * 2) / 3,
      )
    }),
    { seed: 19, numRuns: 40 },
  )
})

test.each([
  'We will use SQLite, not Postgres, because it must run offline.',
  "I'll go with a heap rather than sorting. Sorting is too slow here.",
  "Let's keep the old API instead of renaming it, since plugins call it.",
  "I won't touch the parser, because it is generated.",
  'We will use SQLite, not Postgres, because Postgres might not be installed.',
  "I'll use SQLite because it must run offline.",
  "I'm choosing SQLite over Postgres: it must run offline.",
  'We will use SQLite. Postgres is out because it needs a server.',
  "I'll store the dates as text rather than numbers, since people read the file.",
  '我们采用轮询而不是推送，因为要尽可能简单。',
  '选 SQLite，不选 Postgres，它要离线运行。',
  'Decision: dates stay in UTC.',
  '我们将使用 SQLite，而不是 Postgres，因为它必须离线运行。',
  '这里不用递归，改用栈，以免溢出。',
  '我决定保留旧接口。',
])('the decision %j is in the trail, after 80 findings', (decision) => {
  const trail = (old: Step[]) => /## Trail[^]*?\n## /.exec(checkpoint(old, 4000))![0]
  expect(trail([reading(99, `${decision}\nThe bug is in f1.py.`), ...readings])).toContain(decision)
  expect(
    trail([{ kind: 'reply', id: 0, text: `${'Some words. '.repeat(40)}${decision}` }, ...readings]),
  ).toContain(decision)
})

test('a decision with its reason outlasts many lesser ones', () => {
  const decision = 'We will use SQLite, not Postgres, because it must run offline.'
  const lesser = Array.from({ length: 80 }, (_, n) => reading(n, `Let me use grep instead of find for ${n}.`))
  expect(checkpoint([reading(99, decision), ...lesser], 4000)).toContain(`decided: ${decision}`)
})

test.each([
  'Let me read the next file.',
  'Should we use X, not Y?',
  'The test does not pass.',
  'The function returns None instead of a list because the cache is empty.',
  '这个参数最终决定了超时时间。',
  '这个函数使用缓存，因为计算很慢。',
  '让我看看这个文件。',
])('%j is no decision', (prose) => expect(decisionsIn(prose)).toEqual([]))
