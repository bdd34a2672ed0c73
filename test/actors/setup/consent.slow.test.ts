import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { toyRegistration, toyRequest } from '../../../scripts/harness/toy.ts'
import { draftEvaluator } from '../../../src/host/tools/drafting.ts'
import { english } from '../../../src/machines/base/message.ts'
import { arena, writes } from '../../support/arena-rig.ts'
import { hang, quickRig, setValue } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'

const fileWith = (changes: object = {}, rest: object = {}) => ({
  'troupe.yml': JSON.stringify({
    research: { evaluatorRegistrations: [{ ...toyRegistration, id: 'own', repeats: 1, ...changes }] },
    ...rest,
  }),
})
const own = { evaluator_id: 'own' }

test('a file runs nothing until it is trusted, and again after a change, which a live run does not see', async () => {
  const r = quickRig({ files: fileWith(), moves: [hang] })
  await expect(r.start(own)).rejects.toThrow('`troupe trust`')
  ;(await r.troupe.setupAt(r.root)).trust('terminal')
  const { id } = await r.start(own)
  await until(() => r.tasks.length === 1)
  await r.troupe.controls.pause(id, 'person')

  writeFiles(r.root, fileWith({ command: 'false' }))
  r.moves[0] = setValue(5)
  expect(await r.resume(id)).toMatchObject({ verdict: 'improved', best: 2 })
  await expect(r.start({ ...own, run_tag: 'second' })).rejects.toThrow('new or has changed')
})

test('a run waits for trust only if it would use the file', async () => {
  const r = quickRig({ files: fileWith() })
  expect((await r.run()).verdict).toBe('improved')
  const mark = join(r.scratch, 'ran')
  writeFiles(r.root, fileWith({}, { workspace: { setup: `touch ${mark}` } }))
  await expect(r.start({ run_tag: 'second' })).rejects.toThrow('`troupe trust`')
  expect(existsSync(mark)).toBe(false)
})

test('an approval is of the file as it was shown', async () => {
  const r = quickRig({ files: fileWith() })
  const asked: string[] = []
  async function ask(question: any) {
    asked.push(english(question))
    writeFiles(r.root, fileWith({ command: 'false' }))
    return asked.length === 1
  }
  await expect(r.start(own, { ask } as object)).rejects.toThrow('`troupe trust`')
  expect(asked).toEqual([
    expect.stringContaining('"command":"node"'),
    expect.stringContaining('"command":"false"'),
  ])
})

test('no attempt and no contestant can change the file, whatever its globs free', async () => {
  const edits = { 'troupe.yml': 'arena: {}', a: 'yes' }
  const r = quickRig({ files: { 'troupe.yml': '{}' }, moves: [writes(edits)] })
  expect((await r.run({ mutable_globs: ['**'] })).attempts[0]!.reason).toContain('It changed troupe.yml')

  const file = { 'troupe.yml': 'arena: { checks: [{ command: grep -q yes a }] }' }
  const m = arena({ one: writes(edits), two: writes({}) }, { files: file })
  const request = { checks: undefined, protected_globs: ['!troupe.yml'] }
  await expect(m.start(request)).rejects.toThrow('`troupe trust`')
  ;(await m.troupe.setupAt(m.root)).trust('page')
  expect((await m.play(request)).contestants[0]).toMatchObject({ score: 100, setAside: ['troupe.yml'] })
})

test('a draft is tried in the sandbox, refused with no one to ask, and approved once', async () => {
  const r = quickRig()
  const modes: string[] = []
  const { sandbox } = r.ports
  const confine = sandbox.confine.bind(sandbox)
  sandbox.confine = (argv, mode, root) => (modes.push(mode), confine(argv, mode, root))
  const caller = { ...r.caller, rights: { sandboxMode: 'danger-full-access' as const } }
  const draft = (id: string) =>
    draftEvaluator(
      r.troupe,
      { id, command: 'node judge.mjs', metric_name: 'distance', gates: ['true'] },
      caller,
      new AbortController().signal,
    )
  expect(await draft('own')).toMatch(
    /^distance is 7\. It was the same in 4 runs\.[^]*It protects: judge\.mjs\./,
  )
  expect(modes).toEqual(Array(5).fill('workspace-write'))
  await expect(r.start(own)).rejects.toThrow('`troupe trust own`')
  await expect(r.start(own, { ask: async () => false } as object)).rejects.toThrow('saved as a draft')

  const asked: string[] = []
  const ask = async (question: any) => asked.push(english(question)) > 0
  expect((await r.run(own, { ask } as object)).verdict).toBe('improved')
  await r.troupe.check('own', { ...r.caller, ask }, new AbortController().signal)
  expect(asked).toEqual([
    expect.stringMatching(
      /Command: node judge\.mjs\n.*\nProtected files: judge\.mjs\nGates: true\n.*gave 7.*\nLikely cost: 1 attempt by one/,
    ),
  ])
  for (const id of ['own', toyRequest.evaluator_id]) await expect(draft(id)).rejects.toThrow('already')
})
