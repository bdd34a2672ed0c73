// What an agent does in its own folder stays there.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commitFiles, writeFiles } from '../../../scripts/harness/repository.ts'
import { arena, writes } from '../../support/arena-rig.ts'
import { outcomes, quickRig, setValue } from '../../support/rig.ts'

test("an agent's git changes none of the person's stash, refs, config and objects", async () => {
  let ownCommit = ''
  const r = quickRig({
    files: { notes: 'old' },
    moves: [
      async (hands) => {
        ownCommit = await hands.shell(`{
          git stash; git stash pop || true; git stash clear; git branch -D side; git tag mine; git config user.name Agent
          git config user.email agent@localhost; git checkout -b work; git commit --allow-empty -m Mine
          git reflog expire --expire=now --all; git gc --prune=now; git worktree prune
        } >/dev/null 2>&1; git rev-parse HEAD`)
        return setValue(5)(hands)
      },
    ],
  })
  r.git('branch', 'side')
  writeFiles(r.root, { notes: 'stashed' })
  r.git('stash')
  const state = () => [
    r.git('stash', 'list'),
    r.git('tag'),
    r.git('rev-parse', 'side'),
    r.read('.git/config'),
  ]
  const before = state()
  const report = await r.run()
  expect([outcomes(report), state()]).toEqual([['kept'], before])
  expect(() => r.git('cat-file', '-e', ownCommit)).toThrow('cat-file')
  expect(r.git('fsck', '--no-dangling')).toBe('')
})

test('an edit through a link out of the checkout reaches neither the person nor a rival', async () => {
  const edited = Promise.withResolvers<void>()
  const r = arena(
    {
      linker: ({ shell }) => shell('echo yes > node_modules/dep/a').finally(edited.resolve),
      commenter: (hands) => edited.promise.then(() => writes({ comment: '' })(hands)),
    },
    { files: { '.gitignore': 'node_modules' } },
  )
  writeFiles(join(r.scratch, 'dep'), { a: 'no' })
  mkdirSync(join(r.root, 'node_modules'))
  symlinkSync(join(r.scratch, 'dep'), join(r.root, 'node_modules/dep'))
  const match = await r.play({ checks: [{ command: 'grep -q yes node_modules/dep/a' }] })
  expect([match.status, match.winner]).toEqual(['completed', null])
  expect(readFileSync(join(r.scratch, 'dep/a'), 'utf8')).toBe('no')
})

test.each(['true', 'git add big; git -c user.name=A -c user.email=a@localhost commit -qm Big'])(
  'a large new file is left out and listed, and never enters the repository: %s',
  async (after) => {
    let blob = ''
    const r = quickRig({
      workspace: { maxUntrackedBytes: 1000 },
      moves: [
        async (hands) => {
          blob = await hands.shell(`seq 1000 > big; git hash-object big; ${after}`)
          return setValue(5)(hands)
        },
      ],
    })
    const report = await r.run({ mutable_globs: ['**'] })
    expect(outcomes(report)).toEqual(['kept'])
    expect(
      r.troupe.catalog
        .events(report.id)
        .map(({ text }) => text)
        .join(),
    ).toContain('big (over maxUntrackedBytes)')
    expect(() => r.git('cat-file', '-e', blob)).toThrow('cat-file')
  },
)

test('ignored instruction files reach the agent as they were at the start, and stay out of the result', async () => {
  const seen: string[] = []
  const reads = (value: number) => async (hands: Parameters<ReturnType<typeof setValue>>[0]) => {
    seen.push(await hands.shell('cat CLAUDE.local.md sub/AGENTS.local.md'))
    writeFiles(r.root, { 'CLAUDE.local.md': 'later' })
    return setValue(value)(hands)
  }
  const r = quickRig({ files: { '.gitignore': '*.local.md', 'sub/a': '' }, moves: [reads(6), reads(5)] })
  writeFiles(r.root, { 'CLAUDE.local.md': 'one ', 'sub/AGENTS.local.md': 'two' })
  const { id } = await r.run({ mutable_globs: ['**'] })
  expect(seen).toEqual(['one two', 'one two'])
  expect(await r.troupe.results.apply(id)).toEqual(['candidate.json'])
})

test('a filter that keeps its key in the git folder works, as git-crypt does', async () => {
  let seen = ''
  const r = quickRig({
    moves: [
      async (hands) => {
        seen = await hands.shell('cat hidden; git status --porcelain')
        return setValue(5)(hands)
      },
    ],
  })
  writeFiles(r.root, {
    '.git/git-crypt/keys/default': '',
    '.gitattributes': 'hidden filter=git-crypt',
    hidden: 'plain',
  })
  const filter = 'test -e "$(git rev-parse --git-dir)/git-crypt/keys/default" && tr a-z n-za-m'
  for (const side of ['clean', 'smudge']) r.git('config', `filter.git-crypt.${side}`, filter)
  r.git('config', 'filter.git-crypt.required', 'true')
  r.git('add', '.')
  r.git('commit', '-m', 'Encrypt')
  expect([outcomes(await r.run()), seen]).toEqual([['kept'], 'plain'])
})

test('a large tracked file that is moved and edited is kept', async () => {
  const r = quickRig({
    files: { data: 'x'.repeat(2000) },
    workspace: { maxUntrackedBytes: 1000 },
    moves: [(hands) => hands.shell('mv data moved; echo more >> moved').then(() => setValue(5)(hands))],
  })
  const { id } = await r.run({ mutable_globs: ['**'] })
  expect(await r.troupe.results.apply(id)).toEqual(['candidate.json', 'data', 'moved'])
})

test("in a partial clone, an agent's git reads old files and cannot push", async () => {
  let seen = ''
  const look = 'git show HEAD~1:notes; git push -q origin HEAD:refs/heads/mine 2>/dev/null || echo " refused"'
  const r = quickRig({
    files: { notes: 'old' },
    moves: [(hands) => hands.shell(look).then((text) => ((seen = text), setValue(5)(hands)))],
  })
  commitFiles(r.root, { notes: 'new' })
  r.git('config', 'uploadpack.allowFilter', 'true')
  const cwd = join(r.scratch, 'clone')
  r.git('clone', '--filter=blob:none', `file://${r.root}`, cwd)
  expect([outcomes(await r.run({}, { cwd })), seen]).toEqual([['kept'], 'old refused'])
})
