// What is applied is read from the repository, and an apply never takes out committed work unasked.
import { chmodSync, existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commitFiles, writeFiles, type Files } from '../../../scripts/harness/repository.ts'
import { candidate } from '../../../scripts/harness/toy.ts'
import { arena, writes } from '../../support/arena-rig.ts'
import { quickRig, setValue } from '../../support/rig.ts'

async function match(second: Files = { a: 'yes', other: '2' }) {
  const r = arena({ one: writes({ a: 'yes', 'helper.txt': '1' }), two: writes(second) })
  const { id } = await r.play()
  const { results, catalog } = r.troupe
  return {
    ...r,
    id,
    apply: (name: string, options = {}) => results.applyInDetail(id, { name, ...options }),
    undo: () => results.undo(id),
    held: async () => {
      const { applied, appliedResult } = await catalog.application(id)
      return [applied, appliedResult?.name, appliedResult?.isCommitted]
    },
    status: () => r.git('status', '--porcelain'),
  }
}

test('committed work stays, and an undo returns to the commit', async () => {
  const r = await match()
  await r.apply('c1')
  commitFiles(r.root, {})
  expect(await r.held()).toEqual(['yes', 'c1', true])
  expect(await r.apply('c2')).toMatchObject({ paths: ['other'], committed: ['a', 'helper.txt'] })
  await r.undo()
  expect(r.status()).toBe('')
  await expect(r.undo()).rejects.toThrow('git revert')
})

test('committed work is taken out when asked, listed, and brought back by an undo', async () => {
  const r = await match({ a: 'yes!' })
  await r.apply('c1')
  commitFiles(r.root, {})
  await expect(r.apply('c2')).rejects.toThrow('--replace-committed')
  const listed = await r.apply('c2', { replaceCommitted: true, dryRun: true })
  expect([listed.paths, r.status()]).toEqual([['a', 'helper.txt'], ''])
  expect(await r.apply('c2', { replaceCommitted: true })).toEqual(listed)
  expect(await r.held()).toEqual(['yes', 'c2', false])
  await r.undo()
  expect(r.status()).toBe('')
})

test('one committed file of a result is enough to keep it in', async () => {
  const r = await match()
  await r.apply('c1')
  r.git('add', 'helper.txt')
  r.git('commit', '-m', 'Helper')
  await r.apply('c2')
  expect(r.read('helper.txt')).toBe('1')
})

test('an uncommitted result is replaced, and each undo goes one apply back', async () => {
  const r = await match()
  await r.apply('c1')
  expect((await r.apply('c2')).paths).toEqual(['helper.txt', 'other'])
  await r.undo()
  expect([await r.held(), r.status()]).toEqual([['yes', 'c1', false], ' M a\n?? helper.txt'])
  await r.undo()
  expect(r.status()).toBe('')
})

test('after `git checkout .` nothing is applied, looking adds no object, and a discard warns', async () => {
  const r = await match()
  await r.apply('c1')
  expect(await r.held()).toEqual(['yes', 'c1', false])
  r.git('checkout', '.')
  writeFiles(r.root, { private: 'not for git' })
  const objects = r.git('count-objects')
  expect(await r.held()).toEqual(['no', undefined, undefined])
  expect(r.git('count-objects')).toBe(objects)
  const [warning] = await r.troupe.results.discard(r.id)
  r.git(.../`git (.*)`/.exec(warning!)![1]!.split(' '))
  expect(r.git('show', `rescued-${r.id}:a`)).toBe('yes')
})

test.each(['apply', 'merge'])('after %s, commit and extend, the better result goes on top', async (how) => {
  const r = quickRig({ moves: [writes({ 'candidate.json': candidate(6), 'helper.txt': '1' }), setValue(4)] })
  const { results, catalog, steering } = r.troupe
  const { id } = await r.run({ mutable_globs: ['**'], max_experiments: 1 })
  if (how === 'merge') r.git('merge', 'autoresearch/toy-1')
  else await results.apply(id).then(() => commitFiles(r.root, {}))
  expect(await catalog.application(id)).toMatchObject({
    applied: 'yes',
    appliedResult: { isCommitted: true },
    unappliedResult: null,
  })

  await steering.extend(id, { attempts: 1 }, 'person')
  expect(await r.resume(id)).toMatchObject({
    applied: 'no',
    appliedResult: { name: '1' },
    unappliedResult: { name: '2' },
  })
  expect(await results.apply(id)).toEqual(['candidate.json'])
  await results.undo(id)
  expect([r.git('status', '--porcelain'), existsSync(join(r.root, 'helper.txt'))]).toEqual(['', true])
})

test('beside a committed result, each later apply still replaces the one before', async () => {
  const r = arena(
    Object.fromEntries(['1', '2', '3'].map((n) => [`m${n}`, writes({ a: 'yes', [`h${n}`]: n })])),
  )
  const { id } = await r.play()
  const { results, catalog } = r.troupe
  await results.apply(id, { name: 'c1' })
  commitFiles(r.root, {})
  await results.apply(id, { name: 'c2' })
  expect(await results.apply(id, { name: 'c3' })).toEqual(['h2', 'h3'])
  expect((await catalog.application(id)).appliedResult).toMatchObject({ name: 'c3', isCommitted: false })
  await results.undo(id)
  await results.undo(id)
  expect(r.git('status', '--porcelain')).toBe('')
})

test("a line that the person has since written themselves is not taken for the result's", async () => {
  const r = await match({ other: '2' })
  await r.apply('c1')
  r.git('clean', '-f')
  expect((await r.apply('c2', { dryRun: true })).paths).toEqual(['other'])
  commitFiles(r.root, {})
  await expect(r.undo()).rejects.toThrow('no longer holds')
})

test("a loser's change that is there by chance does not settle the match", async () => {
  const r = await match({ other: '2' })
  writeFiles(r.root, { other: '2' })
  expect(await r.troupe.catalog.application(r.id)).toMatchObject({
    applied: 'no',
    unappliedResult: { name: 'c1' },
  })
})

test.each([
  ['candidate.json', ['clean', '-f']],
  ['helper.txt', ['checkout', '.']],
])('with only %s of an earlier best committed, the later best is applied whole', async (kept, dropRest) => {
  const r = quickRig({ moves: [writes({ 'candidate.json': candidate(6), 'helper.txt': '1' }), setValue(4)] })
  const { id } = await r.run({ mutable_globs: ['**'], max_experiments: 1 })
  await r.troupe.results.apply(id)
  r.git('add', kept)
  r.git('commit', '-m', 'A part')
  r.git(...dropRest)
  await r.troupe.steering.extend(id, { attempts: 1 }, 'person')
  await r.resume(id)
  await r.troupe.results.apply(id)
  expect(['candidate.json', 'helper.txt'].map(r.read)).toEqual([candidate(4), '1'])
})

test('an undo brings back what a filter hides from git, and the mode', async () => {
  const r = await match()
  writeFiles(r.root, { '.git/info/attributes': 'a filter=strip' })
  r.git('config', 'filter.strip.clean', 'sed s/-output//')
  writeFiles(r.root, { a: 'no-output' })
  chmodSync(join(r.root, 'a'), 0o600)
  await r.apply('c1')
  await r.undo()
  expect([r.read('a'), statSync(join(r.root, 'a')).mode & 0o777]).toEqual(['no-output', 0o600])
})
