// Files that declare a package's dependencies and entry points, and also configure its tests.
import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { parse, stringify } from 'smol-toml'
import { matching, type PathTest } from '../../workspace/paths.ts'

/** A change to one of these needs a new `setup`. */
export const declaresDependencies: PathTest = matching([
  '**/{package.json,package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock}',
  '**/{pyproject.toml,setup.py,setup.cfg,requirements*.txt,Pipfile,Pipfile.lock,uv.lock,poetry.lock,environment.yml}',
  '**/{Cargo.toml,Cargo.lock,go.mod,go.sum,pom.xml,build.gradle,build.gradle.kts,Gemfile,Gemfile.lock}',
])

/** Gives the contestant's text with the base's test configuration, or undefined if the two cannot be told apart. */
type Restore = (base: string, theirs: string) => string | undefined

const pythonTools =
  'pytest coverage tox nox mypy pyright ty ruff pylint flake8 black isort poe taskipy hatch.envs pdm.scripts'
const pyprojectKeys = [
  ...pythonTools.split(' ').map((tool) => `tool.${tool}`),
  'project.entry-points.pytest11',
  'tool.poetry.plugins.pytest11',
]
const cargoKeys = [
  'test',
  'lints',
  'lib.test',
  'lib.doctest',
  'lib.harness',
  'package.autotests',
  'profile.test',
  'workspace.lints',
  'workspace.exclude',
  'workspace.default-members',
]
const setupCfgSections = /^(tool:|coverage:|tox:|testenv|mypy|flake8|isort|pylint|aliases)/
const gradleDependency = /^\s*(implementation|api|compileOnly|runtimeOnly)\b[^{;\n]*\n/gm

const restorers: Record<string, Restore> = {
  'pyproject.toml': (base, theirs) => restoreToml(base, theirs, pyprojectKeys),
  'Cargo.toml': (base, theirs) => (base === '' ? theirs : restoreToml(base, theirs, cargoKeys)),
  'setup.cfg': (base, theirs) =>
    theirs.includes('pytest11')
      ? undefined
      : withSections(base, theirs, (name) => setupCfgSections.test(name)),
  'pom.xml': onlyIn(/\s*(<dependency>[^]*?<\/dependency>|<\/?dependencies>)/g),
  'build.gradle': onlyIn(gradleDependency),
  'build.gradle.kts': onlyIn(gradleDependency),
}

/** `base` is empty for a new file. */
export function restorerOf(path: string): Restore | undefined {
  return new Map(Object.entries(restorers)).get(posix.basename(path))
}

/** For a file that is a program of its own: a change stays only if it is all within these parts. */
function onlyIn(parts: RegExp): Restore {
  return (base, theirs) =>
    base === '' || base.replaceAll(parts, '') === theirs.replaceAll(parts, '') ? theirs : undefined
}

type Table = Record<string, unknown>

function restoreToml(base: string, theirs: string, keys: string[]): string | undefined {
  const [before, after] = [readToml(base), readToml(theirs)]
  if (before === undefined || after === undefined) return undefined
  const wanted = keys.reduce((table, key) => withKey(table, before, key.split('.')), after)
  const isWanted = (text: string): boolean => isDeepStrictEqual(readToml(text), readToml(stringify(wanted)))
  const spliced = withSections(base, theirs, (name) => keys.some((key) => `${name}.`.startsWith(`${key}.`)))
  // Writing the table anew loses the comments, so that comes last.
  return [theirs, base, spliced].find(isWanted) ?? stringify(wanted)
}

function readToml(text: string): Table | undefined {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' })
  } catch {
    return undefined
  }
}

/** `table`, with what `source` has at that path. */
function withKey(table: Table, source: Table, [key = '', ...rest]: string[]): Table {
  const tableAt = (from: Table): Table => (typeof from[key] === 'object' ? (from[key] as Table) : {})
  if (isDeepStrictEqual(table[key], source[key])) return table
  const value = rest.length === 0 ? source[key] : withKey(tableAt(table), tableAt(source), rest)
  const isGone = value === undefined || (source[key] === undefined && isDeepStrictEqual(value, {}))
  return Object.fromEntries(
    Object.entries({ ...table, [key]: value }).filter(([name]) => name !== key || !isGone),
  )
}

/** The base's sections take the place of the first that they replace, or else go at the end. */
function withSections(base: string, theirs: string, isRestored: (name: string) => boolean): string {
  const sectionsOf = (text: string): string[] => text.split(/^(?=\[.+\]\s*(?:#.*)?$)/m)
  const isOne = (section: string): boolean => isRestored(/^\[+\s*([^\]]*)/.exec(section)?.[1]?.trim() ?? '')
  const [restored, sections] = [sectionsOf(base).filter(isOne), sectionsOf(theirs)]
  const trimmed = (some: string[]): string[] => some.map((section) => section.trim())
  if (isDeepStrictEqual(trimmed(restored), trimmed(sections.filter(isOne)))) return theirs
  const at = sections.some(isOne) ? sections.findIndex(isOne) : sections.length
  return [...sections.slice(0, at), ...restored, ...sections.slice(at).filter((section) => !isOne(section))]
    .map((section) => (section.endsWith('\n') ? section : `${section}\n`))
    .join('')
}
