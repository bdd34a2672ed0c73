// The shapes of newer hosts, as their source gives them. The end-to-end tests cover 0.1.0-rc.8.
import { expect, test } from 'vitest'
import { startJob } from '../../src/host/compat/jobs.ts'
import { pluginMessage } from '../../src/host/compat/messages.ts'

test.each([
  [0, { kind: 'plugin', plugin: 'dsh-troupe' }],
  [4, { kind: 'plugin:dsh-troupe' }],
])('a message for a log of format %i has a source that it can store', (version, source) => {
  expect(pluginMessage({ header: { version } } as any, 'hi').source).toEqual(source)
})

test("a newer host is pushed a job's output, and given its owner's id", async () => {
  const appended: string[] = []
  let started: any
  const jobs: any = {
    readAt() {},
    start(spec: any) {
      started = { owner: spec.owner, ...spec.run({ append: (text: string) => appended.push(text) }) }
      return 'opaque'
    },
  }
  const done = Promise.resolve({ status: 'completed' as const })
  expect(
    startJob(jobs, {
      label: '',
      owner: { id: 'session-1' } as any,
      done,
      cancel() {},
      read: () => 'last line',
    }),
  ).toBe('opaque')
  expect(await started.done).toEqual({ status: 'completed' })
  expect({ owner: started.owner, appended }).toEqual({ owner: 'session-1', appended: ['last line'] })
})
