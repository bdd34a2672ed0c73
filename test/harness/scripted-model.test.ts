import { isContextWindowExceededError } from '@deepseek-ai/dsh-llm'
import { expect, onTestFinished, test } from 'vitest'
import { call, say, startScriptedModel, together, type Reply } from '../../scripts/harness/scripted-model.ts'

const user = { role: 'user', content: 'Go.' }
const answer = { role: 'assistant', content: 'Done.' }
const unreasoned = (...ids: string[]) => ({
  role: 'assistant',
  content: '',
  tool_calls: ids.map((id) => ({ id })),
})
const calls = (...ids: string[]) => ({ ...unreasoned(...ids), reasoning_content: 'Hm.' })
const result = (id: string) => ({ role: 'tool', tool_call_id: id, content: 'ok' })
const thinkingOff = { thinking: { type: 'disabled' } }

async function serve(reply: Reply = say('Hello.')) {
  const model = await startScriptedModel(() => reply)
  onTestFinished(model.close)
  const post = (messages: object[], rest: object = {}) =>
    fetch(`${model.url}/chat/completions`, {
      method: 'POST',
      body: JSON.stringify({ model: 'one', messages, tools: [{ function: { name: 'read' } }], ...rest }),
    })
  async function stream(rest?: object) {
    const events = (await (await post([user], rest)).text()).trim().split('\n\n')
    expect(events.pop()).toBe('data: [DONE]')
    const choices = events.map((event) => JSON.parse(event.replace('data: ', '')).choices[0])
    return {
      pieces: (field: string) => choices.flatMap(({ delta }) => delta[field] || []),
      finishes: choices.flatMap((choice) => choice.finish_reason ?? []),
    }
  }
  return { model, post, stream }
}

const unanswered = /insufficient tool messages/
const uncalled = /must be a response to a preceding message/
const notPassedBack = /`reasoning_content` in the thinking mode must be passed back/

test.each<[string, string, RegExp, object[], object?]>([
  ['a call with no result', 'pairing', unanswered, [user, calls('a')]],
  ['one result for two calls', 'pairing', unanswered, [user, calls('a', 'b'), result('a'), user]],
  ['a message before the result', 'pairing', unanswered, [user, calls('a'), user, result('a')]],
  ['a result before its call', 'pairing', uncalled, [user, result('a'), calls('a')]],
  ['a second result', 'pairing', uncalled, [user, calls('a'), result('a'), result('a')]],
  ["another call's result", 'pairing', uncalled, [user, calls('a'), result('b')]],
  ['a call without its reasoning', 'reasoning', notPassedBack, [user, unreasoned('a'), result('a')]],
  [
    'the same with no tools',
    'reasoning',
    notPassedBack,
    [user, unreasoned('a'), result('a')],
    { tools: undefined },
  ],
  [
    'the same in an earlier turn',
    'reasoning',
    notPassedBack,
    [user, unreasoned('a'), result('a'), answer, user],
  ],
  ['a completion that cannot fit', 'context', /is 1048576 tokens/, [user], { max_tokens: 1_048_576 }],
])('it refuses %s', async (_, rule, message, messages, rest) => {
  const { model, post } = await serve()
  const response = await post(messages, rest)
  expect(response.status).toBe(400)
  expect(await response.json()).toEqual({
    error: {
      message: expect.stringMatching(message),
      type: 'invalid_request_error',
      param: null,
      code: 'invalid_request_error',
    },
  })
  expect(model.refusals).toMatchObject([{ rule, request: { body: { messages } } }])
  expect(model.requests).toEqual([])
})

test.each<[string, object[], object?]>([
  ['results in any order', [user, calls('a', 'b'), result('b'), result('a'), answer, user]],
  ['empty reasoning', [user, { ...calls('a'), reasoning_content: '' }, result('a')]],
  ['no reasoning with thinking off', [user, unreasoned('a'), result('a')], thinkingOff],
  ['an earlier turn with no reasoning or tools', [user, unreasoned('a'), result('a'), user], { tools: [] }],
])('it accepts %s', async (_, messages, rest) => {
  const { model, post } = await serve()
  expect((await post(messages, rest)).status).toBe(200)
  expect(model.refusals).toEqual([])
})

test('a smaller limit covers the prompt and the completion together, and dsh reads it as an overflow', async () => {
  const { model, post } = await serve()
  model.setContextLimit(2000)
  const long = { role: 'user', content: 'word'.repeat(1000) }
  expect((await post([long], { max_tokens: 900 })).status).toBe(200)
  expect((await post([user], { max_tokens: 1100 })).status).toBe(200)
  const { error }: any = await (await post([long], { max_tokens: 1100 })).json()
  expect(error.message).toMatch(/is 2000 tokens.*\(10\d\d in the messages, 1100 in the completion\)/)
  expect(isContextWindowExceededError(error.message)).toBe(true)
})

test('reasoning, prose and calls come in pieces, with the id and the name first', async () => {
  const args = [{ path: 'a.txt' }, { path: 'b.txt' }]
  const { stream } = await serve(together(say('🙂🙂🙂 Reading.'), ...args.map((one) => call('read', one))))
  const { pieces, finishes } = await stream()
  expect(pieces('reasoning_content').length).toBeGreaterThan(1)
  expect(pieces('content').length).toBeGreaterThan(1)
  expect(pieces('content').every((piece) => piece.isWellFormed())).toBe(true)
  expect(pieces('content').join('')).toBe('🙂🙂🙂 Reading.')
  for (const [index, expected] of args.entries()) {
    const [first, ...rest] = pieces('tool_calls').filter((piece) => piece.index === index)
    expect(first).toMatchObject({ id: expect.any(String), function: { name: 'read', arguments: '' } })
    expect(rest.length).toBeGreaterThan(1)
    expect(rest.filter((piece) => piece.id ?? piece.function.name)).toEqual([])
    expect(JSON.parse(rest.map((piece) => piece.function.arguments).join(''))).toEqual(expected)
  }
  expect(finishes).toEqual(['tool_calls'])
})

test('a request with thinking off gets no reasoning', async () => {
  const { pieces, finishes } = await (await serve()).stream(thinkingOff)
  expect([pieces('reasoning_content'), pieces('content').join(''), finishes]).toEqual([
    [],
    'Hello.',
    ['stop'],
  ])
})

test('a reply can end at the length limit, or with its connection', async () => {
  const half = { calls: [{ tool: 'read', args: '{"pa' }] }
  const { pieces, finishes } = await (await serve({ ...half, isCutOff: true })).stream()
  const sent = pieces('tool_calls').map((piece) => piece.function.arguments)
  expect([sent.join(''), finishes]).toEqual(['{"pa', ['length']])

  const dropped = await (await serve({ ...half, isDropped: true })).post([user])
  expect(dropped.status).toBe(200)
  await expect(dropped.text()).rejects.toThrow('terminated')
})

test('content in parts is read as text and a count of images, whose data is not counted as tokens', async () => {
  const { model, post } = await serve()
  model.setContextLimit(2000)
  const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${'A'.repeat(20_000)}` } }
  const content = [{ type: 'text', text: 'Look ' }, image, { type: 'text', text: 'here.' }, image]
  await post([{ role: 'user', content }, calls('a'), { ...result('a'), content: [content[2]] }])
  expect(model.requests).toMatchObject([
    { prompt: 'Look here.', text: 'Look here.\n\nhere.', toolResults: ['here.'], images: 2 },
  ])
})
