// What a proposer may not change, because the measurement rests on it.
import { posix } from 'node:path'
import { msg, type Message } from '../../../machines/base/message.ts'
import { someOf } from '../../base/text.ts'
import type { Registration } from '../../config/evaluator.ts'
import { repositoryFileName } from '../../config/repository-config.ts'
import { commandsOf, protectedPaths } from '../../work/measuring/registration.ts'
import { traceCheck, traceSetup } from '../../work/protection/check-scripts.ts'
import { testFiles } from '../../work/protection/judge-files.ts'
import { restoreManifest } from '../../work/protection/shared-files.ts'
import { sourcesOf } from '../../work/protection/sources.ts'
import type { Git } from '../../workspace/git.ts'
import { absentMode, type Change, type Entry } from '../../workspace/objects.ts'
import { baseOf, matching, withAncestors, within, type PathTest } from '../../workspace/paths.ts'
import type { Survey } from '../../workspace/survey.ts'
import type { ResearchSpec } from './spec.ts'

const isTest = matching(testFiles)

export async function planProtection(
  registration: Registration,
  globs: string[],
  survey: Pick<Survey, 'workspace' | 'files'>,
): Promise<{ protection: ResearchSpec['protection']; notes: Message[] }> {
  const { gates, cwd } = registration
  const { setup } = survey.workspace
  const sources = sourcesOf(survey)
  const traces = setup === null ? [] : [await traceSetup(setup.argv, sources)]
  for (const { command, args } of commandsOf(registration))
    traces.push(await traceCheck([command, ...args], sources, cwd))

  const [isMutable, isRegistered] = [matching(globs), within(protectedPaths(registration))]
  const mutable = survey.files.filter((path) => isMutable(path) && !isRegistered(path))
  const traced = new Set(traces.flatMap(({ files }) => files))
  const scripts = mutable.filter((path) => traced.has(path))
  const tests = gates.length === 0 ? [] : mutable.filter((path) => isTest(path) && !traced.has(path))
  const hasOtherFiles = mutable.length > scripts.length + tests.length
  const freed = scripts.filter(
    (path) => !hasOtherFiles || globs.some((glob) => posix.normalize(glob) === path),
  )
  const freesTests = !hasOtherFiles || globs.some((glob) => isTest(baseOf(glob)))
  const files = scripts.filter((path) => !freed.includes(path))

  const notes = [
    files.length > 0 &&
      msg`The evaluator runs ${someOf(files)}, which attempts may not change. To allow it, name the file itself in mutable_globs.`,
    freed.length > 0 &&
      msg`Attempts may change ${someOf(freed)}, which the evaluator runs, so they can change how they are measured. Read the diff before you trust a gain.`,
    tests.length > 0 &&
      freesTests &&
      msg`Attempts may change the tests ${someOf(tests)}, so they can weaken the gates. Read the diff before you trust a gain.`,
  ].filter((note) => note !== false)
  const packageScripts = [...new Set(traces.flatMap((trace) => trace.packageScripts))]
  return { protection: { files, packageScripts, tests: tests.length > 0 && !freesTests, freed }, notes }
}

export function mayChange(spec: ResearchSpec): PathTest {
  const [isMutable, isProtected] = [matching(spec.mutableGlobs), protecting(spec)]
  return (path) => isMutable(path) && !isProtected(path) && !isProtectedTest(spec, path)
}

export function protectedFiles({ evaluator, protection }: ResearchSpec): string[] {
  return [...Object.keys(evaluator.files), ...protection.files, repositoryFileName]
}

/** A file or link put in place of a protected file's folder counts too. */
function protecting(spec: ResearchSpec): PathTest {
  const paths = [...protectedFiles(spec), ...Object.keys(spec.evaluator.holdoutFiles ?? {})]
  const [isProtected, above] = [within(paths), new Set(paths.flatMap(withAncestors))]
  return (path) => isProtected(path) || above.has(path)
}

export async function forbiddenChange(
  spec: ResearchSpec,
  git: Git,
  changes: Change[],
): Promise<Message | undefined> {
  const changed = changes.map(({ path }) => path)
  const touched = changed.filter(protecting(spec))
  if (touched.length > 0) return msg`It changed ${someOf(touched)}, which the evaluator protects.`
  const isMutable = matching(spec.mutableGlobs)
  const outside = changed.filter((path) => !isMutable(path))
  if (outside.length > 0) return msg`It changed ${someOf(outside)}, outside mutable_globs.`
  const tests = changed.filter((path) => isProtectedTest(spec, path))
  if (tests.length > 0) return msg`It changed ${someOf(tests)}, but the gates must run the base's tests.`

  const { packageScripts } = spec.protection
  const textOf = async ({ mode, id }: Entry): Promise<string> =>
    mode === absentMode ? '' : git.text(['cat-file', 'blob', id])
  for (const { path, from, to } of changes) {
    if (packageScripts.length === 0 || posix.basename(path) !== 'package.json') continue
    const theirs = await textOf(to)
    if (restoreManifest(await textOf(from), theirs, packageScripts) !== theirs)
      return msg`It changed the scripts or the test settings in ${path}, which the evaluator runs.`
  }
  return undefined
}

function isProtectedTest({ protection }: ResearchSpec, path: string): boolean {
  return protection.tests && isTest(path) && !protection.freed.includes(path)
}
