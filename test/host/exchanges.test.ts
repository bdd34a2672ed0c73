import { expect, test } from 'vitest'
import { archiveSteps } from '../../src/actors/turn/archiving.ts'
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
  ['Plan approved.', false, 'note', '# Plan\n1. Split it.'],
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
