import { chmodSync, existsSync, lstatSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { commitFiles, writeFiles, type Files } from '../../../scripts/harness/repository.ts'
import { candidate } from '../../../scripts/harness/toy.ts'
import { quickRig, type RigOptions } from '../../support/rig.ts'

const lines = (...changed: string[]) =>
  [changed[0] ?? 'first', 'a', 'b', 'c', 'd', changed[1] ?? 'last', ''].join('\n')

async function resultThatWrites(edit: Files, options: RigOptions = {}, script = 'true') {
  const r = quickRig({
    ...options,
    moves: [
      async ({ write, shell }) => {
        write({ 'candidate.json': candidate(5), ...edit })
        await shell(script)
      },
    ],
  })
  const { id } = await r.run({ mutable_globs: ['**'] })
  return { ...r, id, apply: () => r.troupe.results.apply(id), undo: () => r.troupe.results.undo(id) }
}

const awkward = {
  latin1: Buffer.from('caf\xe9\n', 'latin1'),
  crlf: Buffer.from('a\r\nb  \r\n'),
  binary: Buffer.from(Array.from({ length: 3_000_000 }, (_, index) => (index * 7) % 256)),
  'no newline': Buffer.from('end'),
  empty: Buffer.alloc(0),
}

test.each(['apply', 'git apply of the diff'])("%s gives the candidate's bytes and modes", async (how) => {
  const files = {
    latin1: Buffer.from('th\xe9\n', 'latin1'),
    crlf: 'a\r\n',
    tool: '',
    gone: 'x',
    'folder/a': '',
  }
  const r = await resultThatWrites(
    awkward,
    { files },
    'chmod +x tool; ln -s crlf link; rm -r gone folder; echo f > folder',
  )
  const index = readFileSync(join(r.root, '.git/index'))
  if (how === 'apply') await r.apply()
  else await execa('git', ['apply'], { cwd: r.root, input: await r.troupe.results.diff(r.id) })

  for (const [path, bytes] of Object.entries(awkward))
    expect(readFileSync(join(r.root, path)).equals(bytes), path).toBe(true)
  expect(lstatSync(join(r.root, 'tool')).mode & 0o100).toBe(0o100)
  expect(readlinkSync(join(r.root, 'link'))).toBe('crlf')
  expect(existsSync(join(r.root, 'gone'))).toBe(false)
  expect(r.read('folder')).toBe('f\n')
  expect(readFileSync(join(r.root, '.git/index'))).toEqual(index)
  expect(r.git('rev-list', '--count', 'HEAD')).toBe('1')
})

test('merges with a moved HEAD and local edits, and an undo keeps edits made since', async () => {
  const r = await resultThatWrites(
    { text: lines('theirs'), added: 'new' },
    { files: { text: lines(), other: '1' } },
  )
  commitFiles(r.root, { text: lines('first', 'ours') })
  writeFiles(r.root, { other: '2', untracked: '3' })
  expect(await r.apply()).toEqual(['added', 'candidate.json', 'text'])
  expect(['text', 'other', 'untracked'].map(r.read)).toEqual([lines('theirs', 'ours'), '2', '3'])

  writeFiles(r.root, { text: lines('theirs', 'later') })
  await r.undo()
  expect(r.git('status', '--porcelain')).toBe(' M other\n M text\n?? untracked')
  expect(r.read('text')).toBe(lines('first', 'later'))
  await expect(r.undo()).rejects.toThrow('nothing to undo')
})

test.each<[string, Files, string]>([
  ['an edit to the same lines', { text: lines('ours') }, 'text'],
  ['an untracked file', { 'new/file': 'mine' }, 'new/file'],
  ['an ignored file', { 'new/file': 'mine', '.git/info/exclude': 'new' }, 'new/file'],
  ['an ignored file where a folder must go', { new: 'mine', '.git/info/exclude': 'new' }, 'new'],
  [
    'an ignored folder where a file must go',
    { 'new/file/inner': 'mine', '.git/info/exclude': 'new' },
    'new/file',
  ],
])('with %s in the way, it names the file and changes nothing', async (_, local, conflict) => {
  const r = await resultThatWrites(
    { text: lines('theirs'), 'new/file': 'theirs' },
    { files: { text: lines() } },
  )
  writeFiles(r.root, local)
  await expect(r.apply()).rejects.toThrow(
    `conflicts with the working tree in ${conflict}.\nNothing was changed.`,
  )
  expect(Object.keys(local).map(r.read)).toEqual(Object.values(local))
  expect(r.read('candidate.json')).toBe(candidate(10))
})

test.each(['--assume-unchanged', '--skip-worktree'])(
  'edits in a file marked %s are merged with',
  async (mark) => {
    const r = await resultThatWrites({ text: lines('theirs') }, { files: { text: lines() } })
    r.git('update-index', mark, 'text')
    writeFiles(r.root, { text: lines('first', 'ours') })
    await r.apply()
    expect(r.read('text')).toBe(lines('theirs', 'ours'))
    expect(r.git('status', '--porcelain')).toBe(' M candidate.json')
  },
)

test('the files that a sparse checkout lacks are not taken for deleted', async () => {
  const r = quickRig({ files: { 'in/a': '', 'out/a': '' } })
  r.git('sparse-checkout', 'set', '--sparse-index', 'in')
  const run = await r.run()
  expect(run.notes).toEqual([])
  expect(await r.troupe.results.apply(run.id)).toEqual(['candidate.json'])
})

/** git dies partway through writing the files: one is written, one is removed, and one is not reached. */
async function interruptedApply() {
  const r0 = quickRig()
  const wrapper = join(r0.scratch, 'git')
  const dies = `[ -e ${wrapper}.died ] || { touch ${wrapper}.died; printf new > a; rm b; kill -9 $$; }`
  writeFileSync(
    wrapper,
    `#!/bin/sh\ncase "$*" in *--dry-run*) ;; *"read-tree -m -u"*) ${dies};; esac\nexec git "$@"\n`,
  )
  chmodSync(wrapper, 0o755)
  const r = await resultThatWrites(
    { a: 'new', b: 'new', c: 'new' },
    { files: { a: 'old', b: 'old' }, research: { gitExecutable: wrapper } },
  )
  writeFiles(r.root, { mine: 'kept' })
  await expect(r.apply()).rejects.toThrow('read-tree failed')
  expect((await r.troupe.catalog.report(r.id)).applied).toBe('interrupted')
  return r
}

test('an interrupted apply can be finished', async () => {
  const r = await interruptedApply()
  await expect(r.troupe.results.discard(r.id)).rejects.toThrow('was interrupted')
  await r.apply()
  expect(['a', 'b', 'c', 'mine', 'candidate.json'].map(r.read)).toEqual([
    'new',
    'new',
    'new',
    'kept',
    candidate(5),
  ])
})

test('an interrupted apply can be undone, but never over a later edit', async () => {
  const r = await interruptedApply()
  writeFiles(r.root, { a: 'edited since' })
  await expect(r.undo()).rejects.toThrow('a was half written or has been edited since')
  rmSync(join(r.root, 'a'))
  await r.undo()
  expect(r.git('status', '--porcelain')).toBe('?? mine')
})

test('discard leaves a branch that a person has built on', async () => {
  const r = await resultThatWrites({})
  r.git('checkout', 'autoresearch/toy-1')
  commitFiles(r.root, { more: '' })
  r.git('checkout', 'main')
  expect(await r.troupe.results.discard(r.id)).toContainEqual(expect.stringContaining('Left the branch'))
  expect(r.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/autoresearch/toy-1\nrefs/heads/main')
  expect(r.troupe.catalog.list()).toEqual([])
})
