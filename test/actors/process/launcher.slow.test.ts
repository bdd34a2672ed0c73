import { expect, test } from 'vitest'
import { launch } from '../../../src/actors/process/launcher.ts'

const shell = (script: string, changes: object = {}, signal?: AbortSignal) =>
  launch(
    {
      file: 'sh',
      args: ['-c', script],
      cwd: '/',
      env: { ...process.env, X: 'y' },
      input: '',
      timeoutMs: 30_000,
      ...changes,
    },
    signal,
  )

test('it gives the bytes of both streams, and the exit code', async () => {
  const { stdout, stderr, exitCode } = await shell(`cat; printf '\\377'; printf $X >&2; exit 3`, {
    input: 'in',
  })
  expect([[...stdout], String(stderr), exitCode]).toEqual([[105, 110, 255], 'y', 3])
})

test('a time limit and an abort end the program with its children', async () => {
  expect(await shell('sleep 100 & sleep 100', { timeoutMs: 50 })).toMatchObject({
    timedOut: true,
    exitCode: null,
  })
  expect(await shell('sleep 100 & sleep 100', {}, AbortSignal.timeout(50))).toMatchObject({
    error: 'SIGTERM',
  })
})

test.each([{ file: 'no-such-program' }, { cwd: '/no/such/folder' }, { args: ['\0'] }])(
  '%o is an error',
  async (changes) => {
    expect(await shell('true', changes)).toMatchObject({
      exitCode: null,
      error: expect.stringMatching(/ENOENT|null bytes/),
    })
  },
)

test('if the helper dies, its programs fail and the next one gets a new helper', async () => {
  expect(await shell('kill -9 $PPID')).toMatchObject({
    exitCode: null,
    error: expect.stringContaining('helper'),
  })
  expect(await shell('true')).toMatchObject({ exitCode: 0 })
})
