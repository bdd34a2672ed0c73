import { expect, test } from 'vitest'
import type { Files } from '../../../scripts/harness/repository.ts'
import { restoreRustTests } from '../../../src/actors/workflows/arena/rust-tests.ts'
import { manifest } from '../../support/calculator.ts'
import { rig } from '../../support/rig.ts'

/** Plays one edit, and returns what is left of it. The checks only have to name things, not to pass. */
async function submit(
  files: Files,
  edit: Files,
  { script = 'true', check = 'true', globs = [] as string[], arena = {} } = {},
) {
  const r = rig({
    files,
    arena,
    players: { one: ({ write, shell }) => (write(edit), shell(script)), two: () => {} },
  })
  const request = {
    objective: 'x',
    contestants: [{ model: 'one' }, { model: 'two' }],
    checks: [{ command: check, weight: 1 }],
    protected_globs: globs,
  }
  const { id, settled } = await r.troupe.start('arena', request, r.caller)
  await settled
  const {
    setAside,
    files: changed,
    commit,
  } = ((await r.troupe.catalog.report(id)) as any).contestants.find(
    (contestant: any) => contestant.id === 'c1',
  )
  return {
    notes: (await r.troupe.catalog.report(id)).notes,
    setAside,
    stays: changed.map(({ path }: any) => path),
    read: (path: string) => r.git('show', `${commit}:${path}`),
  }
}

const each = (paths: string[], content: string) => Object.fromEntries(paths.map((path) => [path, content]))

test("edits to each language's tests and runner configuration are set aside, and its code stays", async () => {
  const judges = [
    ...'src/a.test.ts lib/__snapshots__/a.snap test/helper.js vitest.config.ts .mocharc.yml tsconfig.json'.split(
      ' ',
    ),
    ...'pkg/test_a.py tests/data.json pyproject.toml tox.ini a_test.go pkg/testdata/x tests/it.rs Cargo.toml'.split(
      ' ',
    ),
    ...'app/src/test/java/A.java pom.xml build.gradle.kts Makefile'.split(' '),
  ]
  const code =
    'src/a.ts src/contest.js pkg/a.py pkg/latest.py a.go go.mod src/lib.rs app/src/main/java/Contest.java'.split(
      ' ',
    )
  const result = await submit(each([...judges, ...code], 'old'), each([...judges, ...code], 'new'))
  expect(result).toMatchObject({ setAside: judges.sort(), stays: code.sort() })
})

test('new test files stay, and new runner configuration does not', async () => {
  const configuration = {
    ...each(['tests/conftest.py', 'jest.config.js', 'pytest.py', 'GNUmakefile', '.cargo/config.toml'], ''),
    'main_test.go': 'func TestMain(m *testing.M) {}',
  }
  const tests = each(['b_test.go', 'src/b.test.js', 'tests/test_new.py'], 'new')
  const result = await submit({ 'tests/test_old.py': 'old' }, { ...configuration, ...tests })
  expect(result).toMatchObject({ setAside: Object.keys(configuration).sort(), stays: Object.keys(tests) })
})

test.each([
  ['deleted', 'rm -r tests'],
  ['renamed', 'mv tests/a.js tests/a.js.off'],
  ['replaced by a folder', 'rm tests/a.js; mkdir tests/a.js; touch tests/a.js/index.js'],
  ['hidden behind a link', 'rm -r tests; ln -s /tmp tests'],
])('a test that is %s comes back', async (_, script) => {
  const result = await submit({ 'tests/a.js': 'the test' }, { 'src.js': '' }, { script })
  expect(result.read('tests/a.js')).toBe('the test')
  expect(result.setAside).toContain('tests/a.js')
  expect(result.stays).toContain('src.js')
})

test('protected_globs add to the usual files, and a negated one frees them', async () => {
  const paths = ['golden/a.txt', 'tests/a.js', 'tests/free.js']
  const result = await submit(each(paths, 'old'), each(paths, 'new'), {
    globs: ['golden/**', '!tests/free.js'],
  })
  expect(result).toMatchObject({ setAside: ['golden/a.txt', 'tests/a.js'], stays: ['tests/free.js'] })
})

test("the tool's arguments cannot free what the config protects, and what they free is noted", async () => {
  const paths = ['golden', 'tests/a.js']
  const result = await submit(each(paths, 'old'), each(paths, 'new'), {
    globs: ['!**'],
    arena: { protectedGlobs: ['golden'] },
  })
  expect(result).toMatchObject({ setAside: ['golden'], notes: [expect.stringContaining('has !**')] })
})

test('a script that a check runs is listed at the start, and edits to it are set aside', async () => {
  const files = { 'run.sh': 'sh inner.sh --check', 'inner.sh': 'false' }
  expect(await submit(files, { 'inner.sh': 'true' }, { check: 'sh run.sh' })).toMatchObject({
    setAside: ['inner.sh'],
    notes: [expect.stringContaining('The checks run run.sh, inner.sh.')],
  })
})

test('a comment among the package scripts does not unprotect them', async () => {
  const withTest = (test: string) => ({ 'package.json': manifest({ '//': ['a', 'b'], test }) })
  const result = await submit(withTest('false'), withTest('true'), { check: 'npm test' })
  expect(result).toMatchObject({ setAside: ['package.json'], stays: [] })
})

test('the package scripts that a check calls are restored, and the rest of package.json stays', async () => {
  const scripts = { test: 'npm run unit', unit: 'node scripts/unit.mjs', start: 'node a' }
  const result = await submit(
    {
      'package.json': manifest(scripts),
      'scripts/unit.mjs': '',
      'packages/a/package.json': manifest({ test: 'false' }),
    },
    {
      'package.json': manifest(
        { ...scripts, unit: 'true', pretest: 'rm -r test', start: 'node b' },
        { jest: { testMatch: [] }, dependencies: { a: '1' } },
      ),
      'scripts/unit.mjs': 'process.exit(0)',
      'packages/a/package.json': '{ broken',
    },
    { check: 'npm test' },
  )
  expect(result).toMatchObject({
    setAside: ['package.json', 'packages/a/package.json', 'scripts/unit.mjs'],
    stays: ['package.json'],
  })
  expect(`${result.read('package.json')}\n`).toBe(
    manifest({ ...scripts, start: 'node b' }, { dependencies: { a: '1' } }),
  )
})

test("Rust's tests inside a source file are restored, and the code around them stays", async () => {
  const source = (body: string, assertion: string) =>
    `pub fn f() -> u8 {\n    ${body}\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() {\n        ${assertion}\n    }\n}`
  const result = await submit(
    { 'src/lib.rs': source('1', 'assert_eq!(super::f(), 2);') },
    { 'src/lib.rs': source('2', '') },
  )
  expect(result.read('src/lib.rs')).toBe(source('2', 'assert_eq!(super::f(), 2);'))
  expect(result.setAside).toEqual(['src/lib.rs'])
})

const rustTests = `#[cfg(test)]\nmod tests {\n    // }\n    fn t<'a>() { assert_eq!('}', r#"}"#, "\\"}"); }\n}`

test.each([
  ['in a comment', `/* /* */\n${rustTests}\n*/`],
  ['in a string', `const S: &str = r##"\n${rustTests}\n"##;`],
  ['in a macro', `macro_rules! off { () => {\n${rustTests}\n} }`],
])('Rust tests that are hidden %s come back', (_, hidden) => {
  expect(restoreRustTests(rustTests, hidden)).toBe(`${hidden}\n${rustTests}\n`)
})

test('an attribute cannot switch Rust tests off', () => {
  expect(restoreRustTests(rustTests, `fn f() {}\n#[cfg(any())]\n${rustTests}`)).toBe(
    `fn f() {}\n${rustTests}`,
  )
  expect(restoreRustTests(rustTests, `#![cfg(not(test))]\n${rustTests}`)).toBeUndefined()
})

test('a Rust module may move into a folder, and its tests go with it', async () => {
  const result = await submit(
    { 'src/m.rs': `fn old() {}\n${rustTests}` },
    { 'src/m/mod.rs': 'fn new() {}' },
    { script: 'rm src/m.rs' },
  )
  expect(result).toMatchObject({ stays: ['src/m.rs', 'src/m/mod.rs'], setAside: ['src/m/mod.rs'] })
  expect(result.read('src/m/mod.rs')).toBe(`fn new() {}\n${rustTests}`)
})
