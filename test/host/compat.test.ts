// The shapes of newer hosts, as their source gives them. The end-to-end tests cover 0.1.0-rc.8.
import { expect, test } from 'vitest'
import { startJob } from '../../src/host/compat/jobs.ts'
import { messageAt, pluginMessage } from '../../src/host/compat/messages.ts'
import { exchangesOf } from '../../src/host/turn/exchanges.ts'
import { until } from '../support/scratch.ts'

test.each([
  [0, { kind: 'plugin', plugin: 'dsh-troupe' }],
  [4, { kind: 'plugin:dsh-troupe' }],
])('a message for a log of format %i has a source that it can store', (version, source) => {
  expect(pluginMessage({ header: { version } } as any, 'hi').source).toEqual(source)
})

test("a newer host is pushed a job's output, and given its owner's id and its result", async () => {
  const appended: string[] = []
  let started: any
  const jobs: any = {
    readAt() {},
    start(spec: any) {
      started = { owner: spec.owner, ...spec.run({ append: (text: string) => appended.push(text) }) }
      return 'opaque'
    },
  }
  const { promise: done, resolve } = Promise.withResolvers<{ status: 'completed' }>()
  const unread = ['a line']
  expect(
    startJob(jobs, {
      label: '',
      owner: { id: 'session-1' } as any,
      done,
      cancel() {},
      read: () => unread.shift() ?? '',
    }),
  ).toBe('opaque')
  await until(() => appended.length > 0)
  unread.push('the report')
  resolve({ status: 'completed' })
  expect(await started.done).toEqual({ status: 'completed', result: 'the report' })
  expect({ owner: started.owner, appended }).toEqual({ owner: 'session-1', appended: ['a line'] })
})

test("a newer host's system prompt and flat tool results are read", () => {
  const text = (value: string) => [{ type: 'text', text: value }]
  const messages: any[] = [
    { id: 's', role: 'system', source: { kind: 'system' }, content: text('Be brief.') },
    {
      id: 'a',
      role: 'assistant',
      source: { kind: 'model' },
      content: [{ type: 'tool-call', id: 'c', name: 'bash', arguments: '{"command":"make"}' }],
    },
    {
      id: 't',
      role: 'tool',
      source: { kind: 'tool' },
      toolCallId: 'c',
      content: text('No rule\n[exit code: 2]'),
    },
    { id: 'd', role: 'developer', source: { kind: 'tools' }, content: text('A tool was added.') },
    { id: 'r', role: 'user', source: { kind: 'runtime-context' }, content: text('The policy.') },
  ]
  const session: any = {
    eventAt: (seq: number) => messages[seq],
    deriveEventMessage: (event: unknown) => event,
  }
  const nodes = messages.map((_, seq) => ({ seq, tokens: 1, message: messageAt(session, seq) }))
  expect(exchangesOf(nodes)).toMatchObject([
    { from: 'host', steps: [] },
    {
      from: 'agent',
      span: [1, 2],
      steps: [{ step: { call: { tool: 'bash', command: 'make' }, exitCode: 2 } }],
    },
    { from: 'host', steps: [] },
    { from: 'host', steps: [] },
  ])
})
