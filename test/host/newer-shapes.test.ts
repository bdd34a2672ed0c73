// The shapes of newer hosts, as their source gives them.
import { expect, test, vi } from 'vitest'
import { onRatings } from '../../src/host/compat/feedback.ts'
import { deliver } from '../../src/host/compat/input.ts'
import { withNotes } from '../../src/host/compat/messages.ts'
import { steerRequests, type Selection } from '../../src/host/compat/selection.ts'
import { dshAgents } from '../../src/host/ports/agents.ts'
import { callerOf } from '../../src/host/ports/caller.ts'
import { dshSandbox } from '../../src/host/ports/sandbox.ts'
import { until } from '../support/scratch.ts'
import { fakeAgent, fakeHost } from './fake-host.ts'

const throwing = (name: string) => () => {
  throw Object.assign(new Error('agent "a" is closing'), { name })
}

function runChild(ctx: any, route: object = {}) {
  const { signal } = new AbortController()
  return dshAgents(ctx).run({
    route: { provider: 'p', model: 'm', ...route },
    rights: {},
    env: {},
    prompt: '',
    signal,
  } as any)
}

test("a child's effort is selected before its first message", async () => {
  const calls: unknown[] = []
  const model = { current() {}, select: (selection: object) => calls.push(selection) }
  const agent = fakeAgent('/', { model, followup: () => calls.push('followup') })
  const { ctx } = await fakeHost(({ agents }) => (agents.create = async () => ({ agent, dispose() {} })))
  await runChild(ctx, { effort: 'low' })
  expect(calls).toEqual([{ provider: 'p', model: 'm', reasoningEffort: 'low' }, 'followup'])
})

test('a choice that the person makes while Troupe is deciding stays', async () => {
  const { ctx, cwd } = await fakeHost()
  let choice: Selection = { provider: 'p', model: 'm' }
  const agent = fakeAgent(cwd, {
    model: { current: () => choice, select: (next: Selection) => (choice = next) },
  })
  steerRequests(ctx, {
    async wanted(_, offered) {
      choice = { provider: 'p', model: 'theirs' }
      return { ...offered, reasoningEffort: 'max' as any }
    },
    unraised: (_, current) => current,
    pickedFor: () => undefined,
  })
  const step = { agent, messages: [], signal: new AbortController().signal }
  await (ctx as any).waterfall('agent/pre-step', step, async () => ({ kind: 'enter', messages: [] }))
  expect(choice).toEqual({ provider: 'p', model: 'theirs' })
})

test('a child that is closing has met a host that is stopping, and is no failed attempt', async () => {
  const agent = fakeAgent('/', { followup: throwing('AgentClosedError') })
  const dispose = vi.fn()
  const { ctx } = await fakeHost(({ agents }) => (agents.create = async () => ({ agent, dispose })))
  expect(await runChild(ctx)).toEqual({ end: 'hostStopping', message: '' })
  expect(dispose).toHaveBeenCalledOnce()
})

test('a note to a closing agent is dropped, and any other failure is passed on', () => {
  expect(deliver(fakeAgent('/', { steer: throwing('AgentClosedError') }), 'steer', '')).toBe(false)
  expect(() => deliver(fakeAgent('/', { steer: throwing('TypeError') }), 'steer', '')).toThrow()
})

test("a decision's new fields are kept beside a note", () => {
  const decision: any = { kind: 'enter', messages: [], startsRequestSeries: true }
  expect(withNotes(decision, fakeAgent('/').session, ['A note'])).toMatchObject({
    startsRequestSeries: true,
    messages: [{}],
  })
})

test("a thumb in the session's log, or its removal, gives all the session's ratings", async () => {
  const items = [
    { messageId: 'a', rating: 'positive' },
    { messageId: 'b', rating: 'negative', category: 'task-result' },
  ]
  const list = vi.fn(async () => ({ ok: true, value: { items } }))
  const { ctx } = await fakeHost((services) => (services.messageFeedback = { list }))
  const heard: unknown[] = []
  onRatings(ctx, (...change) => heard.push(change))
  const log = (type: string) => (ctx as any).emit('session/event', fakeAgent('/').session, { type, data: {} })

  log('feedback/record')
  log('feedback/message-put')
  await until(() => heard.length === 1)
  items.shift()
  log('feedback/message-delete')
  await until(() => heard.length === 2)
  const down = { messageId: 'b', isUp: false }
  expect(heard).toEqual([
    ['session-1', [{ messageId: 'a', isUp: true }, down]],
    ['session-1', [down]],
  ])
  expect(list).toHaveBeenCalledWith({ sessionId: 'session-1' })
})

test.each([
  ['stays behind', '/began', [true, false, true]],
  ['follows', '/moved', [false, true, true]],
])('a session that has moved works there, under a boundary that %s', async (_, workspaceRoot, writable) => {
  const { ctx } = await fakeHost(({ workingDirectory, sandboxPolicy }) => {
    workingDirectory.get = () => '/moved'
    sandboxPolicy.resolve = () => ({
      mode: 'workspace-write',
      workspaceRoot,
      additionalWritableRoots: ['/extra'],
    })
  })
  const { cwd, mayWrite } = callerOf(ctx, fakeAgent('/began'))
  expect(cwd).toBe('/moved')
  expect(['/began/a', '/moved/a', '/extra/a'].map(mayWrite)).toEqual(writable)
})

test('a sandbox that answers with a promise never leaves a command unconfined', async () => {
  const { ctx } = await fakeHost(({ sandbox }) => (sandbox.confine = async () => ({ argv: ['confine'] })))
  expect((await dshSandbox(ctx).confine(['ls'], 'read-only', '/')).argv).toEqual(['confine'])
})

test('a tool call that was cancelled stays so, and is not judged', async () => {
  const { ctx, cwd } = await fakeHost()
  const troupe = await ctx.troupe.open()
  const call = { agent: fakeAgent(cwd), name: 'subagent', callId: 'c', arguments: { prompt: 'Look.' } }
  const decide = (kind: string) => (ctx as any).waterfall('tools/pre-execute', call, async () => ({ kind }))
  expect(await decide('cancel')).toEqual({ kind: 'cancel' })
  expect(troupe.store.tasks.newestFirst(1)).toEqual([])
  await decide('allow')
  expect(troupe.store.tasks.newestFirst(1)).toHaveLength(1)
})
