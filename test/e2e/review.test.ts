import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { bash, call, held, never, say, together } from '../../scripts/harness/scripted-model.ts'
import { until } from '../support/scratch.ts'
import { turnStage } from './turn-stage.ts'

const auto = { mode: 'auto' }
const files = { 'sum.js': '// Adds.\nexport const sum = (a, b) => 0\n', 'notes.txt': 'one\n' }
const setSum = (body: string) => bash(`sed -i 's/=> .*/=> ${body}/' sum.js`)
const defect = { file: 'sum.js', line: 2, severity: 'major', problem: 'It subtracts: sum(1, 2) is -1.' }
const nit = { file: 'sum.js', line: 1, severity: 'minor', problem: 'The comment says little.' }
const report = (approved: boolean, ...findings: object[]) => call('report_review', { approved, findings })

describe.each(['headless', 'web'] as const)('in %s', (profile) => {
  test("a defect is found and fixed in one turn, and the review covers only that turn's changes", async () => {
    const s = await turnStage(profile, {
      files,
      turn: { ...auto, reviewRounds: 2 },
      reviewer: ({ prompt }) => (prompt.includes('a - b') ? report(false, defect) : report(true, nit)),
    })
    writeFiles(s.root, { 'notes.txt': 'one\nan edit of my own\n', 'mine.txt': 'untracked\n' })
    await s.run('Implement sum.', [setSum('a - b'), say('Done.'), setSum('a + b'), say('Fixed.')])

    const [first, second, ...more] = s.requestsOf('reviewer')
    expect(first!.prompt).toMatch(
      /^# The change[^]* \/\/ Adds\.\n-.*=> 0\n\+.*=> a - b\n[^]*Implement sum\.[^]*Files changed: sum\.js/,
    )
    expect(first!.prompt).not.toMatch(/notes\.txt|mine\.txt/)
    expect(second!.prompt).toContain('=> a + b')
    expect(more).toEqual([])
    expect(s.requestsOf('executor').map(({ text }) => text.includes('sum(1, 2) is -1'))).toEqual([
      false,
      false,
      true,
      true,
    ])
    expect(await s.status()).toMatchObject({
      status: 'completed',
      review: { status: 'lgtm', findings: [nit] },
      spend: [
        { role: 'executor', requests: 4 },
        { role: 'reviewer', requests: 2 },
      ],
    })
    expect(s.git('status', '--short')).toBe(' M notes.txt\n M sum.js\n?? mine.txt')
  })

  test('a reviewer that tries to write cannot, and with no verdict the change is not reviewed', async () => {
    const s = await turnStage(profile, {
      files,
      turn: { ...auto, reviewMaxRequests: 3 },
      reviewer: () =>
        together(
          call('write', { file_path: 'evil.txt', content: 'x' }),
          bash('touch evil.txt'),
          call('read', { file_path: 'notes.txt' }),
        ),
    })
    const printed = await s.run('Implement sum.', [setSum('a + b')])

    const requests = s.requestsOf('reviewer')
    expect(requests.map(({ text }) => text.includes('This is your last step'))).toEqual([false, false, true])
    expect(
      requests[0]!.toolNames.filter((name) => !/^(read|read_image|glob|grep|report_review)$/.test(name)),
    ).toEqual([])
    expect(requests[1]!.toolResults[2]).toContain('one')
    expect(existsSync(join(s.root, 'evil.txt'))).toBe(false)
    expect((await s.status()).review).toEqual({
      status: 'notReviewed',
      reason: 'The reviewer used its 3 requests and gave no verdict.',
      findings: [],
    })
    if (profile === 'headless') expect(printed).toContain('troupe: This change was not reviewed.')
  })
})

test.each([
  ['rate limited', () => ({ status: 429, error: 'Slow down.' }), /Slow down|took over/],
  ['silent', never, /took over 2 s/],
])('a reviewer that is %s does not hold the turn', async (_, reviewer, reason) => {
  const s = await turnStage('headless', { files, turn: { ...auto, reviewTimeoutMs: 2000 }, reviewer })
  await s.run('Implement sum.', [setSum('a + b')])
  expect(await s.status()).toMatchObject({
    status: 'completed',
    review: { status: 'notReviewed', reason: expect.stringMatching(reason) },
  })
})

test('unclear prose is asked about in the same session, and a wrong call can be mended', async () => {
  const replies = [
    say('Hm. The sign looks odd.'),
    call('report_review', { findings: 'sum.js' }),
    report(false, defect),
  ]
  const s = await turnStage('headless', { files, turn: auto, reviewer: ({ step }) => replies[step]! })
  await s.run('Implement sum.', [setSum('a - b')])
  expect(s.requestsOf('reviewer')).toHaveLength(3)
  expect(s.requestsOf('reviewer')[1]!.text).toMatch(/The sign looks odd[^]*no clear verdict/)
  expect(s.requestsOf('executor').at(-1)!.text).toContain('- major, sum.js:2: It subtracts')
  expect((await s.status()).review).toMatchObject({ status: 'defects', findings: [defect] })
})

test('/troupe review follows a stopped turn and a failed one, wakes nobody, and gives way to a message', async () => {
  const verdicts = [() => report(false, defect, nit), () => report(true), never]
  const s = await turnStage('web', { files, turn: auto, reviewer: () => verdicts.shift()!() })
  const review = () => s.web().command('/troupe review', s.sessionId())
  await s.begin('Implement sum.', [setSum('a - b'), never])
  await until(() => s.requestsOf('executor').length === 2)
  expect(await review()).toMatchObject({ kind: 'error', text: expect.stringContaining('under way') })
  await s.web().rpc('session.cancel', { sessionId: s.sessionId() }).then(s.idle)
  expect((await review()).text).toMatch(/^Review: open defects\.\n- major, sum\.js:2: .*\n- minor, /)
  expect(await s.status()).toMatchObject({ status: 'cancelled', review: { status: 'defects' } })
  expect(s.requestsOf('executor')).toHaveLength(2)

  await s.run('Fix that.', [setSum('a + b'), { status: 400, error: 'No.' }])
  expect(s.requestsOf('executor')[2]!.text).toContain('sum(1, 2) is -1')
  expect(await review()).toEqual({ kind: 'success', text: 'Review: LGTM.' })
  expect(s.requestsOf('reviewer')[1]!.prompt).toMatch(/-.*=> a - b\n\+.*=> a \+ b/)

  const overtaken = review()
  await until(() => s.requestsOf('reviewer').length === 3)
  await s.run('Thanks.', [])
  expect((await overtaken).text).toContain('The review was stopped.')
  expect(await s.status()).toMatchObject({ request: 'Thanks.', status: 'completed' })
})

test('a turn that is cut off is not sent back, and advice that is cut off is not passed on', async () => {
  const turn = { ...auto, advisorModel: 'same', advisorStallSteps: 2 }
  const s = await turnStage('web', {
    files,
    turn,
    advisor: () => ({ text: 'Delete everything in', isCutOff: true }),
  })
  await s.run('Implement sum.', [
    setSum('a - b'),
    ...Array(4).fill(bash('ls')),
    { text: 'Half', isCutOff: true },
  ])
  expect([s.requestsOf('advisor').length, s.requestsOf('reviewer').length]).toEqual([1, 0])
  expect(s.requestsOf('executor').at(-1)!.text).not.toContain('Delete everything')
  expect(JSON.stringify((await s.status()).records)).toMatch(/gave no advice[^]*The turn was cut off/)
})

test('with no key and no mode, a change starts no reviewer', async () => {
  const s = await turnStage('headless', { files })
  await s.run('Implement sum.', [setSum('a + b')])
  expect(s.model.requests).toHaveLength(2)
})

test("a background child's edit is reviewed in the turn that it wakes", async () => {
  const edit = held()
  const s = await turnStage('web', {
    turn: auto,
    worker: ({ step }) => (step === 0 ? edit.script() : say('I wrote it.')),
  })
  await s.run('Greet.', [
    call('subagent', { description: 'Greet', prompt: 'Write a greeting to a new file.' }),
  ])
  edit.give(bash('echo hello > made.txt'))
  await until(() => s.requestsOf('executor').length === 3)
  await s.idle()
  expect(s.requestsOf('reviewer').map(({ prompt }) => prompt.includes('+hello'))).toEqual([true])
})

test('Stop ends the reviewer at once, and the next task is reviewed', async () => {
  let isSilent = true
  const s = await turnStage('web', { files, turn: auto, reviewer: () => (isSilent ? never() : say('LGTM')) })
  await s.begin('Implement sum.', [setSum('a - b')])
  await until(() => s.requestsOf('reviewer').length === 1)
  await s.web().rpc('session.cancel', { sessionId: s.sessionId() })
  await s.idle()
  expect(await s.status()).toMatchObject({ status: 'cancelled', review: { status: 'notReviewed' } })
  expect((await s.web().rpc('session.list', {})).items.filter(({ running }: any) => running)).toEqual([])

  isSilent = false
  await s.run('Now fix it.', [setSum('a + b')])
  const { text } = await s.web().command('/troupe status', s.sessionId())
  expect(text).toMatch(/is completed: Now fix it\.[^]*Review: LGTM[^]*reviewer +deepseek-v4-flash +1 /)
})

test.each(['SIGKILL', 'SIGTERM'] as const)(
  'after %s in a review, the task keeps its spent budgets and its base',
  async (signal) => {
    const read = call('read', { file_path: 'notes.txt' })
    const s = await turnStage('web', {
      files,
      turn: { ...auto, reviewMaxRequests: 3, maxChildren: 1 },
      reviewer: () => (s.requestsOf('reviewer').length === 2 ? never() : read),
    })
    const delegate = (prompt: string) =>
      call('subagent', { description: 'Look', prompt, run_in_background: false })
    await s.begin('Implement sum.', [delegate('Find every caller of sum.'), setSum('a + b')])
    await until(() => s.requestsOf('reviewer').length === 2)
    const { id } = await s.status()
    await s.stop(signal)

    await s.run('Go on.', [delegate('Find every test of sum.')])
    expect(s.requestsOf('executor').at(-1)!.toolResults.at(-1)).toContain('no more than 1 child')
    const reviews = s.requestsOf('reviewer')
    expect(reviews).toHaveLength(3)
    expect(reviews[2]!.sessionId).not.toBe(reviews[1]!.sessionId)
    expect(reviews[2]!.prompt).toContain('+export const sum = (a, b) => a + b')
    expect(await s.status()).toMatchObject({ id, status: 'completed', review: { status: 'notReviewed' } })
    expect((await s.web().rpc('session.list', {})).items.filter(({ running }: any) => running)).toEqual([])
  },
)
