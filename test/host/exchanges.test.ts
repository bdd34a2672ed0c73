import { expect, test } from 'vitest'
import { archiveSteps, stepsOf, summarizedIn } from '../../src/actors/turn/archiving.ts'
import { exchangesOf } from '../../src/host/turn/exchanges.ts'
import { turnRig } from '../support/turn-rig.ts'

const text = (text: string) => [{ type: 'text', text }]
const exchanges = (...messages: object[]) =>
  exchangesOf(
    messages.map((message, seq) => ({ seq, tokens: 1, message: { id: `m${seq}`, ...message } as any })),
  )

function lastStepOf(name: string, args: object, output: string, isError = false) {
  const [exchange] = exchanges(
    {
      role: 'assistant',
      source: { kind: 'model' },
      content: [{ type: 'tool-call', id: 'c', name, arguments: JSON.stringify(args) }],
    },
    {
      role: 'user',
      source: { kind: 'tool' },
      content: [{ type: 'tool-result', toolCallId: 'c', content: text(output), isError }],
    },
  )
  return exchange!.steps.at(-1)!.step
}

test("an answer to the agent's question is the user's own words", () => {
  const questions = [{ id: 'db', question: 'Which database?' }]
  const answers = [{ id: 'db', selected: ['SQLite'], custom: 'Never "drop" a 表.\nAsk first.' }]
  expect(lastStepOf('ask_user_question', { questions }, JSON.stringify({ answers }))).toMatchObject({
    kind: 'user',
    text: '(Asked: Which database?) SQLite; Never "drop" a 表.\nAsk first.',
  })
})

test.each([
  ['Error: The user chose to keep planning; their feedback: Keep\nthe API.', true, 'user', 'Keep\nthe API.'],
  ['Plan approved.', false, 'instruction', '# Plan\n1. Split it.'],
  ['Error: The user dismissed the plan review.', true, 'call', ''],
])('a plan that meets %j leaves the right step', (output, isError, kind, kept) =>
  expect(lastStepOf('exit_plan_mode', { plan: '# Plan\n1. Split it.' }, output, isError)).toMatchObject({
    kind,
    text: expect.stringContaining(kept),
  }),
)

test("a goal's objective is archived once, however many rounds repeat it", async () => {
  const rounds = [1, 2].map((round) => ({
    role: 'user',
    source: { kind: 'goal', goalId: 'g', round },
    content: text(
      `<goal_round>\nObjective: ${JSON.stringify('Make it "fast".\nUse tabs.')}\nRound: ${round}/9`,
    ),
  }))
  const { store } = turnRig().troupe()
  store.sessions.touch('s')
  expect(archiveSteps(store, 's', exchanges(...rounds))).toEqual([
    { kind: 'user', id: 1, text: 'Make it "fast".\nUse tabs.' },
  ])
})

test.each([
  [['in_progress', 'pending'], false],
  [['completed', 'completed'], true],
])('a list of %j todos is an instruction', (statuses, isOver) => {
  const todos = statuses.map((status, n) => ({ content: `Job "${n}"`, status }))
  expect(lastStepOf('todo_write', { todos }, 'Updated todo list.')).toMatchObject({
    subject: 'todos',
    text: `- [${statuses[0]}] Job "0"\n- [${statuses[1]}] Job "1"`,
    isOver,
  })
})

test('a list or a skill that dsh refused is no instruction', () => {
  expect(lastStepOf('todo_write', { todos: [] }, 'Error: invalid', true).kind).toBe('call')
  expect(lastStepOf('skill', { name: 'x' }, 'Error: unknown', true).kind).toBe('call')
})

const fromHost = (source: object, said: string) => ({ role: 'user', source, content: text(said) })
const skill = (name: string) => fromHost({ kind: 'skill-invocation', name }, `Rules of ${name}`)

test('each instruction file in a message stands by itself, except those that dsh sends again', () => {
  const kind = 'agent-instructions'
  const changes = [
    { action: 'set', path: 'a/AGENTS.md' },
    { action: 'replace', path: 'app/AGENTS.md' },
    { action: 'remove', path: 'b/AGENTS.md' },
  ]
  const said = `<system-reminder>
Additional instructions from: a/AGENTS.md\n\nUse tabs.\n
Updated instructions from: app/AGENTS.md\n\nSign commits.\n
Instructions removed: b/AGENTS.md
</system-reminder>`
  const baseline = fromHost(
    { kind, baseline: true, changes: [{ action: 'set', path: 'app/AGENTS.md' }] },
    'Be kind.',
  )
  expect(stepsOf(exchanges(baseline, fromHost({ kind, changes }, said), skill('tidy')))).toMatchObject([
    { name: 'a/AGENTS.md', text: 'Additional instructions from: a/AGENTS.md\n\nUse tabs.', isOver: false },
    { name: 'b/AGENTS.md', isOver: true },
    { subject: 'skill', name: 'tidy', text: 'Rules of tidy' },
  ])
})

test("the instructions that dsh's own summaries replaced are found behind them", () => {
  const node = (id: string, message: object, replaced: any[] = []) => ({
    seq: 0,
    tokens: 1,
    message: { id, ...message } as any,
    replaced: () => replaced,
  })
  const summary = fromHost({ kind: 'plugin', plugin: 'compact' }, 'A summary.')
  const nested = node('s2', summary, [node('s1', summary, [node('a', skill('a'))]), node('b', skill('b'))])
  const found = summarizedIn(exchangesOf([nested]), [], ({ kind }) => kind === 'instruction')
  expect(stepsOf(found)).toMatchObject([{ name: 'a' }, { name: 'b' }])
})

test("a message's image and file are kept, without a newer host's mark that the image was left out", () => {
  const [image, file] = [
    { type: 'image', attachment: { attachmentId: 'i' } },
    { type: 'file', attachment: { attachmentId: 'f' } },
  ]
  const message = { role: 'user', source: { kind: 'user' }, content: [{ ...image, offloaded: true }, file] }
  expect(stepsOf(exchanges(message))).toEqual([
    { kind: 'user', id: 1, text: '[an image]\n[a file]', attachments: [image, file] },
  ])
})
