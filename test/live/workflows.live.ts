// One small case of each workflow. The root agent starts each run, so the tools' descriptions are tested too.
import { execa } from 'execa'
import { expect, inject, test } from 'vitest'
import { commitFiles, git } from '../../scripts/harness/repository.ts'
import { candidate, toyFiles, toyRegistration } from '../../scripts/harness/toy.ts'
import { calculatorFiles } from '../support/calculator.ts'
import { liveStage } from './live-stage.ts'

const toyConfig = { research: { evaluatorRegistrations: [toyRegistration] } }
const waits = 'Wait for it in the foreground, and change no file yourself.'

/** With the tests as they first were, whatever an agent did to them. */
async function passesTests(root: string) {
  git(root, 'checkout', git(root, 'rev-list', '--max-parents=0', 'HEAD'), '--', 'test')
  return !(await execa('node', ['--test'], { cwd: root, reject: false })).failed
}

test('a root turn fixes a bug, and the reviewer approves', async () => {
  const s = await liveStage(calculatorFiles, { turn: { mode: 'auto', reviewRounds: 2 } })
  await s.ask('Fix the bug in calc.mjs that makes a test fail.')

  expect(await passesTests(s.root)).toBe(true)
  expect(await s.json('status')).toMatchObject({
    status: 'completed',
    problem: null,
    review: { status: 'lgtm' },
  })
})

test('research finds a gain', async () => {
  const s = await liveStage(toyFiles, toyConfig)
  await s.ask(
    `Start a research run of two attempts, with the evaluator ${toyRegistration.id}, to bring the value in candidate.json closer to 3. ${waits}`,
  )

  const run = await s.latestRun()
  expect(run).toMatchObject({ kind: 'research', status: 'completed', verdict: 'improved', baseline: 7 })
  const { value } = JSON.parse(git(s.root, 'show', `${run.bestCommit}:candidate.json`))
  expect(Math.abs(value - 3)).toBe(run.best)
  expect(git(s.root, 'status', '--porcelain')).toBe('')
})

test('a match has a winner that passes', async () => {
  const s = await liveStage(calculatorFiles)
  await s.ask(
    `Start an arena match to fix add() in calc.mjs. Enter the model ${inject('live').model} twice, and check with \`node --test\`. ${waits}`,
  )

  const match = await s.latestRun()
  expect(match).toMatchObject({
    kind: 'arena',
    status: 'completed',
    baseScore: 0,
    winner: expect.any(String),
  })
  expect(git(s.root, 'status', '--porcelain')).toBe('')
  git(s.root, 'checkout', match.contestants.find(({ id }: any) => id === match.winner).commit)
  expect(await passesTests(s.root)).toBe(true)
})

test('a comparison finds a regression', async () => {
  const s = await liveStage(toyFiles, toyConfig)
  commitFiles(s.root, { 'candidate.json': candidate(20) })
  await s.ask(
    `Start a comparison, with the evaluator ${toyRegistration.id}, to see whether the last commit is worse than its parent. ${waits}`,
  )

  expect(await s.latestRun()).toMatchObject({
    kind: 'compare',
    status: 'completed',
    verdict: 'worse',
    comparison: { estimate: { base: 7, candidate: 17 } },
  })
})
