// Calls and results in the shapes of newer hosts, as far as the evidence.
import { expect, test } from 'vitest'
import { callStepOf } from '../../src/host/turn/calls.ts'
import { rank } from '../../src/machines/selection/select.ts'
import { factsOf } from '../../src/machines/session/facts.ts'
import type { CallStep } from '../../src/machines/session/step.ts'
import { Evidence } from '../../src/machines/turn/evidence.ts'
import { turnRig } from '../support/turn-rig.ts'

const step = (name: string, args: object, text = '', isError = false) =>
  callStepOf(name, args, { content: [{ type: 'text', text }], isError })
const failure = 'FAILED t.py::test_a - boom'
const moved = (output: string, command = 'pytest') =>
  step('bash', { command }, `${output}\n[still running after 60000ms; moved to background job bash-7]`)
const read = (output: string, status: string) =>
  step('job_output', { job_id: 'bash-7' }, `${output}\n[status: ${status}]`)
const fails = step('bash', { command: 'pytest' }, `${failure}\n[exit code: 1]`)
const input = `*** Begin Patch
*** Update File: a.js\r
*** Move to: src/新 a.js
@@
 *** Add File: context.js
-one
+two
*** Delete File: b.js
*** End Patch`
const patch = step('apply_patch', { input })

function evidenceOf(steps: CallStep[]) {
  const evidence = new Evidence(99)
  let troubles = 0
  for (const one of steps) {
    evidence.add({ kind: 'request' })
    for (const fact of factsOf(one, evidence.jobs)) evidence.add(fact)
    if (evidence.signals.trouble) troubles += 1
  }
  return { digest: evidence.digest(), troubles }
}

test.each<[string, CallStep[], string]>([
  ['has moved', [moved(failure)], 'unknown'],
  [
    'has moved, with advice',
    [
      step(
        'bash',
        { command: 'pytest' },
        '3 passed\n[still running after 1ms; moved to background job bash-7]\nThe command keeps running.',
      ),
    ],
    'unknown',
  ],
  ['has passed so far', [moved(''), read('3 passed', 'running')], 'unknown'],
  ['fails while it runs', [moved(''), read(failure, 'running')], 'failed (t.py::test_a)'],
  [
    'failed before it moved',
    [moved(failure), read('(no new output)', 'completed, exit code: 1')],
    'failed (t.py::test_a)',
  ],
  [
    'fails behind a pipe',
    [moved(failure, 'pytest | cat'), read('3 passed', 'completed, exit code: 0')],
    'failed (t.py::test_a)',
  ],
  ['passes', [moved(''), read('', 'running'), read('', 'completed, exit code: 0')], 'passed'],
  ['is killed', [moved('3 passed'), read('', 'killed, signal: SIGTERM')], 'unknown'],
  [
    'is stopped by the person',
    [step('bash', { command: 'pytest' }, '3 passed\n[stopped: by the user]')],
    'unknown',
  ],
  ['the shell put in the background', [step('bash', { command: 'pytest > log 2>&1 &' })], 'unknown'],
  ['timed out', [step('bash', { command: 'pytest' }, '3 passed\n[timed out after 5ms]')], 'unknown'],
  [
    'began in the background',
    [
      step('bash', { command: 'pytest', run_in_background: true }, 'started background job bash-7'),
      read('', 'completed, exit code: 2'),
    ],
    'failed',
  ],
  [
    "lost its job's id to another command",
    [moved(''), moved('', 'sleep 99'), read('', 'completed, exit code: 0')],
    'unknown',
  ],
])('a test run that %s', (_, steps, outcome) => {
  expect(evidenceOf(steps).digest.split('\n').at(-1)).toBe(`- pytest: 1 run, the latest ${outcome}`)
  const { trail } = rank({ task: '', old: steps.map((one, at) => ({ ...one, id: at + 1 })), tail: [] })
  expect(trail.tests).toEqual([expect.stringContaining(outcome)])
})

test('an old run in the background does not outweigh a later run of the same tests', () => {
  const { digest } = evidenceOf([moved(''), patch, fails, read('3 passed', 'completed, exit code: 0')])
  expect(digest).toContain('2 runs, the latest failed')
})

const ended = read(failure, 'completed, exit code: 1')

test.each<[string, CallStep[], number]>([
  ['patches', [fails, patch, fails, patch, fails], 1],
  [
    'patches that fail half way',
    [fails, step('apply_patch', { input }, 'Error', true), fails, patch, fails],
    1,
  ],
  [
    'calls of an unknown tool',
    [fails, step('mcp_fs_put', { n: 1 }), fails, step('mcp_fs_put', { n: 2 }), fails],
    1,
  ],
  ['searches of the web', [fails, step('web_search', {}), fails, step('web_search', {}), fails], 0],
  ['patches, in the background', [moved(''), ended, patch, moved(''), ended, patch, moved(''), ended], 1],
  ['patches, with one job read thrice', [moved(''), ended, patch, ended, patch, ended], 0],
])('three failures with %s between them', (_, steps, troubles) =>
  expect(evidenceOf(steps).troubles).toBe(troubles),
)

test("a patch's files are changed, and are reviewed outside a repository too", async () => {
  expect(evidenceOf([patch]).digest).toContain('Files changed: a.js, src/新 a.js, b.js\n')
  const rig = turnRig({ turn: { mode: 'auto' }, isRepository: false })
  const session = await rig.begin()
  await session.act(patch.call, { writes: { 'a.js': '', 'src/新 a.js': 'two\n' } })
  await session.finish()
  expect(rig.reviews[0]!.prompt).toMatch(/-one[^]*\+two/)
})
