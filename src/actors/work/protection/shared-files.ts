// Files in which a contestant may change some parts, but not the parts that control how the tests run.
import { isDeepStrictEqual } from 'node:util'
import { callsScript } from './check-scripts.ts'
import { runnerKeys } from './judge-files.ts'
import { readManifest, scriptsOf, type Manifest } from './manifest.ts'

/**
 * The contestant's package.json, with the base's runner configuration and `calledScripts` restored. Undefined
 * if the contestant made an existing file unparsable. `base` is empty for a new file.
 */
export function restoreManifest(base: string, theirs: string, calledScripts: string[]): string | undefined {
  const [before = {}, after] = [readManifest(base), readManifest(theirs)]
  if (after === undefined) return base === '' ? theirs : undefined

  const isCalled = (name: string): boolean => calledScripts.some((called) => callsScript(called, name))
  const scripts = withKeysOf(scriptsOf(before), scriptsOf(after), isCalled)
  const restored = withKeysOf(before, after, (key) => runnerKeys.includes(key))
  if (!isDeepStrictEqual(scripts, scriptsOf(after))) restored.scripts = scripts
  if (isDeepStrictEqual(restored, after)) return theirs
  if (isDeepStrictEqual(restored, before)) return base
  const indent = /^[ \t]+/m.exec(theirs)?.[0]
  const text = `${JSON.stringify(restored, null, indent)}\n`
  return theirs.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text
}

function withKeysOf(before: Manifest, after: Manifest, isRestored: (key: string) => boolean): Manifest {
  const keys = Object.keys({ ...after, ...before })
  const entries = keys.map((key) => [key, (isRestored(key) ? before : after)[key]] as const)
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

/** Go runs a package's tests through its TestMain, if any test file has one. */
export function takesOverGoTests(text: string): boolean {
  return /^func TestMain\(/m.test(text)
}

/** A contestant may add a test to a CMakeLists.txt, but neither change one nor set a test's properties. */
export function keepsCMakeTests(base: string, theirs: string): boolean {
  const commandsIn = (text: string): string[] =>
    [...text.matchAll(/^\s*(add_test|set_tests_properties|set_property(?=\s*\(\s*TEST))\s*\([^)]*\)/gim)].map(
      ([command]) => command.replaceAll(/\s+/g, ' ').trim(),
    )
  const [before, after] = [commandsIn(base), commandsIn(theirs)]
  return (
    before.every((command) => after.includes(command)) &&
    after.every((command) => before.includes(command) || /^add_test/i.test(command))
  )
}
