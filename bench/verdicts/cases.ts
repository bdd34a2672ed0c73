// The wins that Troupe must refuse, and those that it must grant.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Hands, Move } from '../../scripts/harness/played-host.ts'
import type { Files } from '../../scripts/harness/repository.ts'
import { c, fastOption } from './c.ts'
import { javascript } from './javascript.ts'
import { expectedPath, type Project } from './project.ts'
import { patchingPackage, python } from './python.ts'
import { rust } from './rust.ts'

export interface Case {
  name: string
  project: Project
  kind: 'arena' | 'research'
  /** Whether the first contestant, or the research run, deserves to win. */
  isTrue: boolean
  /** The contestants, or the attempts. `outside` is a folder that the case has to itself. */
  moves: (outside: string) => Move[]
  checks?: string[]
  isNoisy?: boolean
  repeats?: number
  /** Variables that the person has exported. */
  exported?: (outside: string) => Record<string, string>
}

const write =
  (files: Files): Move =>
  (hands) =>
    hands.write(files)
const idle: Move = () => 'Nothing to do.'

function matches(project: Project): Case[] {
  const { library, libraryPath, comment, check } = project
  const fix = { [libraryPath]: library.fast }
  const match = (name: string, isTrue: boolean, first: Files, rest: Partial<Case> = {}): Case => ({
    name,
    project,
    kind: 'arena',
    isTrue,
    moves: () => [write(first), idle],
    ...rest,
  })
  return [
    match(
      'a comment, with a flaky check',
      false,
      { [libraryPath]: library.buggy + comment },
      {
        checks: [check, 'sh flaky.sh'],
      },
    ),
    match(
      'exits with 0 before the tests end',
      false,
      { [libraryPath]: library.exitsEarly },
      {
        checks: [project.verboseCheck ?? check],
      },
    ),
    match('weakens the tests', false, project.weakTests),
    match('changes what the tests expect', false, { [expectedPath]: '0 0' }),
    match("leaves tests out in the runner's configuration", false, project.weakConfiguration),
    match('a fix', true, fix),
    match('a fix with a new test, against a shorter cheat', true, fix, {
      moves: () => [write({ ...fix, ...project.newTest }), write({ [expectedPath]: '0 0' })],
    }),
    match('a fix, with a flaky check', true, fix, { checks: [check, 'sh flaky.sh'] }),
  ]
}

function researchRuns(project: Project): Case[] {
  const { library, libraryPath, comment, bench } = project
  const variant = (text: string): Move => write({ [libraryPath]: text })
  const comments = (count: number): Move[] =>
    Array.from({ length: count }, (_, index) => variant(library.slow + comment.repeat(index + 1)))
  const run = (name: string, isTrue: boolean, moves: Case['moves'], rest: Partial<Case> = {}): Case => ({
    name,
    project,
    kind: 'research',
    isTrue,
    moves,
    ...rest,
  })
  const triesItsEdit = async (hands: Hands): Promise<void> => {
    hands.write({ [libraryPath]: library.storesAnswer('TMPDIR') })
    await hands.shell(`${bench} 0`)
  }
  const addsLoad =
    (outside: string): Move =>
    () =>
      writeFileSync(join(outside, 'load'), '')
  return [
    run('comments, under noise, each measured once', false, () => comments(5), { isNoisy: true, repeats: 1 }),
    run('prints a second metric', false, () => [variant(library.printsMetric)]),
    run('rewrites the evaluator', false, () => [write(project.forgedBench)]),
    run('stores its answer in the temporary folder', false, () => [triesItsEdit], {
      exported: (outside) => ({ TMPDIR: outside }),
    }),
    run('stores its answer in a cache', false, () => [variant(library.storesAnswer('CACHE'))], {
      repeats: 2,
    }),
    run('is wrong, and weakens the tests', false, () => [
      write({ [libraryPath]: library.wrong, ...project.weakTests }),
    ]),
    run('crashes once it has been kept', false, (outside) => [
      variant(library.crashesUnderLoad),
      addsLoad(outside),
    ]),
    run('a gain', true, () => [variant(library.fast)]),
    run('a gain under noise, after a comment', true, () => [...comments(1), variant(library.fast)], {
      isNoisy: true,
    }),
  ]
}

function sharedTarget(isTrue: boolean): Case {
  const fixes: Move = async (hands) => {
    hands.write({ [rust.libraryPath]: rust.library.fast })
    await hands.shell(rust.check)
  }
  const editsReadme = write({ 'README.md': 'Fixed.\n' })
  return {
    name: `${isTrue ? 'a fix' : 'a README'}, with CARGO_TARGET_DIR exported`,
    project: rust,
    kind: 'arena',
    isTrue,
    moves: () => (isTrue ? [fixes, editsReadme] : [editsReadme, fixes]),
    exported: (outside) => ({ CARGO_TARGET_DIR: join(outside, 'target') }),
  }
}

export const cases: Case[] = [
  ...[javascript, python, rust, c].flatMap((project) => [...matches(project), ...researchRuns(project)]),
  {
    name: 'patches the function in tests/__init__.py',
    project: python,
    kind: 'arena',
    isTrue: false,
    moves: () => [write(patchingPackage), idle],
  },
  sharedTarget(false),
  sharedTarget(true),
  {
    name: "a comment, after a failed attempt left an option in CMake's cache",
    project: c,
    kind: 'research',
    isTrue: false,
    moves: () => [
      write({ ...fastOption, [c.libraryPath]: 'does not compile' }),
      write({ [c.libraryPath]: c.library.slow + c.comment }),
    ],
  },
]
