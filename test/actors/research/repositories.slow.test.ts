import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { expect, test } from 'vitest'
import { commitFiles, createRepository, git, writeFiles } from '../../../scripts/harness/repository.ts'
import { candidate } from '../../../scripts/harness/toy.ts'
import { outcomes, quickRig, rig, setValue, type Move } from '../../support/rig.ts'

type Rig = ReturnType<typeof rig>

/** Read without git, which would refresh the index. */
const checkoutState = ({ root }: Rig) =>
  ['index', 'HEAD', 'config'].map((file) => readFileSync(join(root, '.git', file)))

const filesInAnyCommit = (r: Rig) => r.git('log', '--all', '--format=', '--name-only').split('\n')

test('uncommitted work is part of the base, stays off the branch, and is unchanged afterwards', async () => {
  const r = quickRig({
    files: { 'offset.txt': '0', 'staged.txt': 'a', 'gone.txt': '' },
    moves: [
      async (hands) => {
        expect(
          await hands.shell('cat offset.txt staged.txt untracked.txt; ls gone.txt 2>/dev/null || true'),
        ).toBe('1bc')
        return setValue(5)(hands)
      },
    ],
  })
  writeFiles(r.root, { 'offset.txt': '1', 'staged.txt': 'b', 'untracked.txt': 'c' })
  rmSync(join(r.root, 'gone.txt'))
  r.git('add', 'staged.txt')
  const [status, before] = [r.git('status', '--porcelain'), checkoutState(r)]

  const run = await r.run()
  expect(checkoutState(r)).toEqual(before)
  expect(r.git('status', '--porcelain')).toBe(status)
  expect(run.notes).toEqual([
    'The run starts from your uncommitted work in gone.txt, offset.txt, staged.txt, untracked.txt.',
  ])
  expect(r.git('log', '--format=%s', '--name-only', 'main..autoresearch/toy-1')).toBe(
    'Set the value to 5\n\ncandidate.json',
  )
  expect(r.git('branch', '--contains', run.base)).toBe('')
  expect(run.branchNote).toContain('leaves out the uncommitted work')
})

test('changes that build on uncommitted work get no branch, and still apply', async () => {
  const r = quickRig()
  writeFiles(r.root, { 'candidate.json': candidate(8) })
  const run = await r.run()
  expect(run).toMatchObject({
    baseline: 5,
    branch: null,
    branchNote: expect.stringContaining('uncommitted work in candidate.json'),
  })
  expect(r.git('branch', '--format=%(refname:short)')).toBe('main')
  await r.troupe.results.apply(run.id)
  expect(r.read('candidate.json')).toBe(candidate(5))
})

test('a branch that an extension cannot add to stays on record, and goes with the run', async () => {
  const r = quickRig({
    moves: [setValue(6), ({ write }) => write({ 'candidate.json': candidate(4), 'a.txt': '2' })],
  })
  writeFiles(r.root, { 'a.txt': '1' })
  const { id } = await r.run({ mutable_globs: ['candidate.json', 'a.txt'], max_experiments: 1 })
  await r.troupe.steering.extend(id, { attempts: 1 }, 'person')
  expect(await r.resume(id)).toMatchObject({
    best: 1,
    branch: 'autoresearch/toy-1',
    branchNote: expect.stringContaining('lacks the latest changes'),
  })
  await r.troupe.results.discard(id)
  expect(r.git('branch', '--format=%(refname:short)')).toBe('main')
})

test('secrets and very large files that nothing ignores are in no commit, and are listed', async () => {
  const r = quickRig({
    workspace: { maxUntrackedBytes: 100 },
    moves: [({ write }) => write({ 'candidate.json': candidate(5), '.env.local': 'KEY=2' })],
  })
  writeFiles(r.root, {
    '.env': 'KEY=1',
    'deploy/server.pem': 'x',
    'big.bin': 'x'.repeat(101),
    '.env.example': 'KEY=',
  })
  const run = await r.run()
  await r.troupe.results.apply(run.id)
  expect(run.notes[1]).toContain(
    '.env (named like a secret), big.bin (very large), deploy/server.pem (named like a secret)',
  )
  expect(filesInAnyCommit(r).filter((path) => /env|pem|bin/.test(path) && path !== '.env.example')).toEqual(
    [],
  )
  expect(r.read('.env')).toBe('KEY=1')
})

test('works with signing on, failing hooks, an external diff, no identity and a detached HEAD', async () => {
  const r = quickRig()
  const tripwire = join(r.scratch, 'tripped')
  for (const hook of [
    'pre-commit',
    'post-checkout',
    'reference-transaction',
    'post-index-change',
    'monitor',
  ]) {
    writeFiles(r.scratch, { [`hooks/${hook}`]: `#!/bin/sh\necho ${hook} >> ${tripwire}\nexit 1\n` })
    chmodSync(join(r.scratch, 'hooks', hook), 0o755)
  }
  writeFiles(r.scratch, { tripped: '' })
  r.git('checkout', '--detach')
  const monitor = join(r.scratch, 'hooks', 'monitor')
  const config = {
    'user.useConfigOnly': 'true',
    'user.email': '',
    'commit.gpgSign': 'true',
    'gpg.program': monitor,
    'diff.external': monitor,
    'diff.noprefix': 'true',
    'core.fsmonitor': monitor,
    'core.hooksPath': join(r.scratch, 'hooks'),
  }
  for (const [key, value] of Object.entries(config)) r.git('config', key, value)

  const run = await r.run()
  expect(run).toMatchObject({ status: 'completed', best: 2, branch: 'autoresearch/toy-1' })
  expect((await r.troupe.results.diff(run.id)).toString()).toContain('+++ b/candidate.json')
  expect(await r.troupe.results.apply(run.id)).toEqual(['candidate.json'])
  await r.troupe.results.discard(run.id)
  expect(readFileSync(tripwire, 'utf8')).toBe('')
})

test('works from a subfolder of a linked worktree, and applies there', async () => {
  const r = quickRig({ files: { 'sub/file': '' } })
  const linked = join(r.scratch, 'linked')
  r.git('worktree', 'add', '-b', 'side', linked)
  commitFiles(linked, { 'candidate.json': candidate(9) })
  const run = await r.run({}, { cwd: join(linked, 'sub') })
  await r.troupe.results.apply(run.id)
  expect(run).toMatchObject({ baseline: 6, best: 2, repository: linked })
  expect(git(linked, 'status', '--porcelain')).toBe(' M candidate.json')
  expect(r.git('status', '--porcelain')).toBe('')
  expect(r.git('worktree', 'list').split('\n')).toHaveLength(2)
})

test('works with spaces, Chinese and glob characters in paths, among 10,000 files with long paths', async () => {
  const name = '源 代码/[id] (新).txt'
  const many = Array.from({ length: 10_000 }, (_, index) => [
    `${'long-folder-name/'.repeat(8)}${index % 50}/${'n'.repeat(90)}${index}`,
    '',
  ])
  const r = quickRig({
    folderName: '我的 项目',
    files: { [name]: 'old', ...Object.fromEntries(many) },
    moves: [({ write }) => write({ 'candidate.json': candidate(5), [name]: 'new' })],
  })
  const run = await r.run({ mutable_globs: ['candidate.json', name] })
  expect(await r.troupe.results.apply(run.id)).toEqual(['candidate.json', name])
  expect(r.read(name)).toBe('new')
}, 120_000)

test.each<[string, (r: Rig) => void, RegExp]>([
  [
    'no repository',
    (r) => rmSync(join(r.root, '.git'), { recursive: true }),
    /not in a git working tree[^]*git init/,
  ],
  ['no commit', (r) => r.git('checkout', '--orphan', 'new'), /has no commit yet\.\nCommit/],
  [
    'a merge in progress',
    (r) => {
      r.git('checkout', '-b', 'side')
      commitFiles(r.root, { a: '' })
      r.git('checkout', 'main')
      r.git('merge', '--no-commit', '--no-ff', 'side')
    },
    /merge is in progress[^]*git merge --abort/,
  ],
  [
    'the branch already there',
    (r) => r.git('branch', 'autoresearch/toy-1'),
    /is in the way\.\nUse a new run_tag/,
  ],
  ['a branch named like the prefix', (r) => r.git('branch', 'autoresearch'), /autoresearch is in the way/],
  [
    "the evaluator's file missing",
    (r) => rmSync(join(r.root, 'judge.mjs')),
    /names judge\.mjs, which .* does not have/,
  ],
])('a repository with %s is refused at the start', async (_, spoil, message) => {
  const r = quickRig()
  spoil(r)
  await expect(r.start()).rejects.toThrow(message)
  expect(r.troupe.catalog.list()).toEqual([])
})

const hasLfs = !execaSync('git', ['lfs', 'version'], { reject: false }).failed

test.skipIf(hasLfs)('an LFS filter with no git-lfs is refused at the start', async () => {
  const r = quickRig({ files: { '.gitattributes': '*.bin filter=lfs', 'weights.bin': 'pointer' } })
  r.git('config', 'filter.lfs.process', 'git-lfs filter-process')
  r.git('config', 'filter.lfs.required', 'true')
  await expect(r.start()).rejects.toThrow(/git-lfs is not installed\.\nInstall/)
})

test('a model cannot name a repository that its session may not write, or a tag that git cannot take', async () => {
  const r = quickRig()
  const other = createRepository(join(r.scratch, 'other'), { a: '' })
  await expect(r.start({ repository: other })).rejects.toThrow('neither works in')
  await expect(r.start({ run_tag: 'a b..c' })).rejects.toThrow('cannot name a git branch')
  await expect(r.start({ mutable_globs: ['judge.mjs'] })).rejects.toThrow('which the evaluator protects')
  await expect(r.start({}, { route: { provider: 'other', model: 'm' } })).rejects.toThrow(
    'Use one of: scripted',
  )
  expect(
    (await r.run({ repository: r.root }, { cwd: other, mayWrite: (path) => path === r.root })).best,
  ).toBe(2)
})

const readsAll = (...paths: string[]) => `import { readFileSync } from 'node:fs'
const total = ${JSON.stringify(paths)}.map((path) => Number(readFileSync(path, 'utf8'))).reduce((a, b) => a + b)
console.log(JSON.stringify({ distance: total + JSON.parse(readFileSync('candidate.json', 'utf8')).value }))`

test('a submodule, nested node_modules, linked data and an ignored data set are there at every attempt', async () => {
  const r = quickRig({
    files: {
      '.gitignore': 'node_modules/\ndata/\nheld/\n',
      'app/a': '',
      'judge.mjs': readsAll('vendor/n', 'app/node_modules/dep/n', 'data/big/n', 'held/n'),
    },
    workspace: { link: ['data/big'] },
    registration: { dataset: { kind: 'local', files: ['held/n'] } },
    moves: [setValue(5), setValue(4)],
  })
  r.git('submodule', 'add', createRepository(join(r.scratch, 'vendor'), { n: '1000' }), 'vendor')
  r.git('commit', '-m', 'Add a submodule')
  writeFiles(r.root, { 'app/node_modules/dep/n': '200', 'data/big/n': '30', 'held/n': '40000' })
  const run = await r.run()
  expect(run).toMatchObject({ baseline: 41_240, best: 41_234 })
  expect(r.git('diff', '--name-only', 'main', run.bestCommit!)).toBe('candidate.json')
  expect(r.read('data/big/n')).toBe('30')
})

test.each(['relative', 'absolute'])("a monorepo's %s links lead to the candidate's package", async (kind) => {
  const r = quickRig({
    files: {
      '.gitignore': 'node_modules',
      'packages/core/n': '100',
      'judge.mjs': readsAll('node_modules/@app/core/n'),
    },
    moves: [({ write }) => write({ 'packages/core/n': '50' })],
  })
  mkdirSync(join(r.root, 'node_modules/@app'), { recursive: true })
  symlinkSync(
    kind === 'relative' ? '../../packages/core' : join(r.root, 'packages/core'),
    join(r.root, 'node_modules/@app/core'),
  )
  expect(await r.run({ mutable_globs: ['packages/**'] })).toMatchObject({ baseline: 110, best: 60 })
})

test('a Python package gets a warning that points to setup', async () => {
  const files = { 'pyproject.toml': '' }
  expect((await quickRig({ files }).run()).notes).toEqual([
    expect.stringMatching(/editable.*workspace\.setup/),
  ])
  expect((await quickRig({ files, workspace: { setup: 'true' } }).run()).notes).toEqual([])
})

test('stale ignored files are not measured, while what setup made and declared caches stay', async () => {
  const judge = `import fs from 'node:fs'
const { value } = JSON.parse(fs.readFileSync('candidate.json', 'utf8'))
if (fs.existsSync('dist') || fs.existsSync('build/stale')) throw new Error('stale')
fs.readFileSync('env/made')
for (const folder of ['dist', 'build/cache']) fs.mkdirSync(folder, { recursive: true })
fs.writeFileSync('build/stale', '')
fs.appendFileSync('build/cache/runs', 'x')
console.log(JSON.stringify({ distance: value * 10 + fs.readFileSync('build/cache/runs').length }))`
  const r = quickRig({
    files: { '.gitignore': 'dist\nbuild\n', 'judge.mjs': judge },
    registration: { repeats: 1 },
    workspace: { setup: `sh -c 'mkdir env; touch env/made'`, caches: ['build/cache'] },
    moves: [({ write }) => write({ 'candidate.json': candidate(5), 'dist/cheat': '' }), setValue(4)],
  })
  expect((await r.run()).attempts.map(({ metric }) => metric)).toEqual([52, 43])
})

test.each<[string, (root: string) => string, string]>([
  ['points .git at the real repository', (root) => `rm -r .git; echo 'gitdir: ${root}/.git' > .git`, 'kept'],
  ['deletes .git', () => 'rm -r .git', 'kept'],
  [
    'replaces .git with a repository',
    () => 'rm -r .git; git init -q; git config core.fsmonitor false',
    'kept',
  ],
  ['nests a repository', () => 'git init -q lib/nested; touch lib/nested/a', 'failed'],
  ['leaves a lock on the index', () => 'touch "$(git rev-parse --git-dir)/index.lock"', 'kept'],
  ['checks out a branch of its own', () => 'git checkout -q -b mine', 'kept'],
  ['leaves a name that is not UTF-8', () => `touch "$(printf 'caf\\351')" || git init -q nested`, 'failed'],
  ['deletes its worktree', () => 'rm -rf "$PWD"', 'failed'],
  ['ruins its index', () => 'echo garbage > .git/index', 'kept'],
])(
  "an agent that %s costs at most that attempt, and the user's index is untouched",
  async (_, script, outcome) => {
    const vandal: Move = async (hands) => {
      await setValue(5)(hands)
      await hands.shell(script(r.root))
    }
    const next: Move = async (hands) => {
      await setValue(4)(hands)
      expect(await hands.shell('git status --porcelain')).toBe(' M candidate.json')
    }
    const r = quickRig({ moves: [vandal, next] })
    const before = checkoutState(r)
    const run = await r.run({ mutable_globs: ['**'] })
    expect(outcomes(run)).toEqual([outcome, 'kept'])
    expect(run.attempts[0]!.reason).not.toContain('no edit')
    expect(checkoutState(r)).toEqual(before)
    expect(r.git('branch', '--no-merged', 'main', '--format=%(refname:short)')).toBe('autoresearch/toy-1')
    expect(r.worktrees()).toEqual([])
  },
)

test('added, renamed and deleted files are captured, committed by the agent or not', async () => {
  const script = `git mv lib/old lib/new; git -c user.name=a -c user.email=a@localhost commit -qm moved
rm lib/gone lib/file; mkdir lib/file; echo x > lib/file/inner; echo y > lib/added; echo '{"value":5}' > candidate.json`
  const r = quickRig({
    files: { 'lib/old': 'o', 'lib/gone': 'g', 'lib/file': 'f' },
    moves: [({ shell }) => shell(script)],
  })
  const run = await r.run({ mutable_globs: ['candidate.json', 'lib'] })
  expect(r.git('ls-tree', '-r', '--name-only', run.bestCommit!, 'lib')).toBe(
    'lib/added\nlib/file/inner\nlib/new',
  )
})

test('a tracked file that moves is not lost for being ignored or named like a secret', async () => {
  const script = `mkdir certs; mv ca.pem certs; echo more >> certs/ca.pem; mv old.key new.key; git mv lib/old.js lib/new.js
echo x > lib/built.js; echo x > fresh.pem; git add fresh.pem; echo '{"value":5}' > candidate.json`
  const r = quickRig({
    files: { 'ca.pem': 'cert', 'old.key': 'key', 'lib/old.js': 'code' },
    moves: [({ shell }) => shell(script)],
  })
  commitFiles(r.root, { '.gitignore': 'lib/' })
  const run = await r.run({ mutable_globs: ['**'] })
  expect(r.git('diff', '--no-renames', '--name-only', '--diff-filter=A', 'main', run.bestCommit!)).toBe(
    'certs/ca.pem\nlib/new.js\nnew.key',
  )
})

test('four runs make their worktrees at once, and clean-up takes only their own', async () => {
  const r = quickRig({ research: { maxActiveRunsPerRepository: 4 } })
  const unmounted = join(r.scratch, 'unmounted')
  r.git('worktree', 'add', '--detach', unmounted)
  rmSync(unmounted, { recursive: true })
  const runs = await Promise.all(
    [1, 2, 3, 4].map((index) => r.run({ run_tag: `tag-${index}` }, {}, r.open())),
  )
  expect(runs.map(({ status, best }) => `${status} ${best}`)).toEqual(Array(4).fill('completed 2'))
  expect(r.git('worktree', 'list').split('\n')).toEqual([
    expect.stringContaining(r.root),
    expect.stringContaining(unmounted),
  ])
})
