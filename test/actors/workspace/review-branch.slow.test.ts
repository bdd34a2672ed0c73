import { expect, onTestFinished, test, vi } from 'vitest'
import { commitFiles, writeFiles } from '../../../scripts/harness/repository.ts'
import { candidate } from '../../../scripts/harness/toy.ts'
import { markdownReport } from '../../../src/host/render/markdown-report.ts'
import { inEnglish } from '../../../src/machines/base/message.ts'
import { arena, writes } from '../../support/arena-rig.ts'
import { quickRig, setValue } from '../../support/rig.ts'

function asPerson(r: { git: (...args: string[]) => string }) {
  r.git('config', 'user.name', 'The Person')
  r.git('config', 'user.email', 'person@example.com')
}

test("a branch has each kept attempt under the person's name, and the report says how to measure it again", async () => {
  const args = ['judge.mjs', '--token=abcdef123456']
  const r = quickRig({
    moves: [setValue(6), setValue(5)],
    registration: { command: 'node', args, gates: [{ command: 'true' }] },
  })
  const run = await r.run()
  vi.stubEnv('GIT_CONFIG_GLOBAL', '/dev/null')
  onTestFinished(() => void vi.unstubAllEnvs())
  await expect(r.troupe.results.branch(run.id)).rejects.toThrow('git config user.name')
  asPerson(r)
  const { name, base, tip } = await r.troupe.results.branch(run.id)
  expect(r.git('log', '--format=%s, %an, %ce', `main..${name}`).split('\n')).toEqual(
    [5, 6].map((value) => `Set the value to ${value}, The Person, person@example.com`),
  )
  expect((await r.troupe.results.branch(run.id)).tip).toBe(tip)
  await expect(r.troupe.results.branch(run.id, { branch: 'main' })).rejects.toThrow('in the way')
  await expect(r.troupe.results.branch(run.id, { branch: '-f x' })).rejects.toThrow('cannot name')

  const report = await markdownReport(run, await r.troupe.provenance(run.id))
  expect(report).toMatch(
    /\| candidate\.json \| \+1 \| -1 \|[^]*Command: `node judge\.mjs --token=\[redacted]`\n- Gates: `true`\n- Environment: /,
  )
  expect(report).toContain(`troupe compare toy-distance ${base.slice(0, 12)} ${tip.slice(0, 12)}`)
  await r.troupe.results.discard(run.id)
  expect(r.git('rev-parse', name)).toBe(tip)
})

test('it names the uncommitted files that the result needs, and works once they are committed', async () => {
  const edit = { a: 'yes', 'main.js': "import './lib.js'" }
  const r = arena(
    { one: writes(edit), two: writes({ b: 'no' }) },
    { files: { 'lib.js': "export * from './helper.js'" } },
  )
  asPerson(r)
  writeFiles(r.root, { a: 'not yet', 'helper.js': '', 'notes.txt': 'private' })
  const { id } = await r.play()
  await expect(r.troupe.results.branch(id)).rejects.toThrow('your uncommitted work in a, helper.js.')
  expect((await r.troupe.results.branch(id, { name: 'two' })).base).toBe(r.git('rev-parse', 'HEAD'))

  r.git('add', 'a', 'helper.js')
  r.git('commit', '-m', 'Mine')
  const { name, notes } = inEnglish(await r.troupe.results.branch(id))
  expect([name, notes]).toEqual([`troupe/${id}-c1`, [expect.stringContaining('notes.txt')]])
  expect(r.git('log', '--format=%s', name)).toBe('Fix a\nMine\nAdd files')
  expect(r.git('diff', '--name-only', 'main', name)).toBe('a\nmain.js')
})

test('it never starts from other work that the person has checked out since', async () => {
  const r = quickRig({ files: { 'notes.txt': '' } })
  asPerson(r)
  writeFiles(r.root, { 'notes.txt': 'uncommitted' })
  const run = await r.run()
  r.git('switch', '--discard-changes', '-c', 'private', 'main')
  commitFiles(r.root, { 'notes.txt': 'other', 'private.txt': '' })
  expect((await r.troupe.results.branch(run.id)).base).toBe(r.git('rev-parse', 'main'))
  expect(await markdownReport(run, await r.troupe.provenance(run.id))).toContain(
    'differs from what was measured in 1 file',
  )
})

test('a result that the person has committed needs no branch', async () => {
  const r = quickRig()
  asPerson(r)
  writeFiles(r.root, { 'candidate.json': candidate(9) })
  const { id } = await r.run()
  commitFiles(r.root, { 'candidate.json': candidate(5) })
  await expect(r.troupe.results.branch(id)).rejects.toThrow('holds this result already')
})

test("a long run's report fits a pull request, with its method", async () => {
  const r = quickRig()
  const run = await r.run()
  const attempts = Array.from({ length: 1000 }, () => ({
    ...run.attempts[0]!,
    outcome: 'rejected' as const,
    hypothesis: '@someone '.repeat(20),
  }))
  const report = await markdownReport({ ...run, attempts }, await r.troupe.provenance(run.id))
  expect(report.length).toBeLessThan(65_536)
  expect(report).toMatch(/`@someone`[^]*The rest is left out[^]*## Method/)
})
