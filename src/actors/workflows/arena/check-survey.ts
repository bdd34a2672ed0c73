// Finds the scripts that a match's checks run, and refuses checks that would not test a contestant's
// worktree.
import { realpath } from 'node:fs/promises'
import { isAbsolute, posix, relative, sep } from 'node:path'
import { msg, type Message } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { isInside } from '../../base/files.ts'
import { someOf } from '../../base/text.ts'
import { traceCheck, traceSetup } from '../../work/protection/check-scripts.ts'
import { sourcesOf } from '../../work/protection/sources.ts'
import { within } from '../../workspace/paths.ts'
import type { Survey } from '../../workspace/survey.ts'
import type { MatchSpec, Protection } from './spec.ts'

export interface CheckSurvey extends Pick<Protection, 'files' | 'packageScripts'> {
  /** The commands that name a hidden file. */
  hiddenChecks: string[]
  notes: Message[]
}

/**
 * `sessionFolder` is the caller's working directory, to which the checks' paths may mistakenly be relative.
 */
export async function surveyChecks(
  checks: MatchSpec['checks'],
  survey: Survey,
  sessionFolder: string,
  hidden: string[] = [],
): Promise<CheckSurvey> {
  const { repository, dependencies, setup } = survey.workspace
  const { root } = repository
  const sources = sourcesOf(survey)
  const [inBase, isProvided] = [
    new Set(survey.files),
    within([...dependencies.map(({ path }) => path), ...hidden]),
  ]
  const isAbsent = (path: string): boolean => !inBase.has(path) && !isProvided(path)
  const callersFolder = await realpath(sessionFolder).catch(() => root)
  const subfolder = isInside(root, callersFolder) ? fromRoot(root, callersFolder) : '.'
  const [files, packageScripts] = [new Set<string>(), new Set<string>()]
  const hiddenChecks: string[] = []

  for (const { command, argv } of checks) {
    refuseCheckoutPaths(command, argv, survey)
    const trace = await traceCheck(argv, sources)
    const words = argv
      .flatMap((word) => word.split(/[\s'"=]|::/))
      .map((word) => posix.normalize(word).replace(/\/$/, ''))
    if ([...words, ...trace.files].some(within(hidden))) hiddenChecks.push(command)
    const [absent] = trace.named.filter(isAbsent)
    if (absent !== undefined && setup === null) {
      throw new TroupeError(
        msg`The check \`${command}\` runs ${absent}, which git ignores or the snapshot leaves out, so no worktree would have it.`,
        msg`Add it to git, name it in workspace.copy, or have workspace.setup or the check itself make it.`,
      )
    }
    const [misplaced] = trace.named.length > 0 ? [] : (await traceCheck(argv, sources, subfolder)).named
    if (misplaced !== undefined) {
      throw new TroupeError(
        msg`The check \`${command}\` names a script in ${subfolder}, but checks run at the repository's root.`,
        msg`Name it as ${misplaced}, or write the check as: sh -c 'cd ${subfolder} && …'`,
      )
    }
    for (const path of trace.files) if (!isProvided(path)) files.add(path)
    for (const name of trace.packageScripts) packageScripts.add(name)
  }

  if (setup !== null) {
    // It runs on each contestant's own files in the final verification.
    const trace = await traceSetup(setup.argv, sources)
    for (const path of trace.files) if (inBase.has(path)) files.add(path)
    for (const name of trace.packageScripts) packageScripts.add(name)
  }

  const absent = [...files].filter(isAbsent)
  const notes = [
    files.size > 0 &&
      msg`The checks run ${someOf([...files], 20)}. Changes to these are set aside, unless protected_globs frees them with !path.`,
    absent.length > 0 &&
      setup === null &&
      msg`No worktree has ${someOf(absent)}, which git ignores. Unless a check builds it, name it in workspace.copy.`,
    subfolder !== '.' && msg`The checks run at the repository's root, not in ${subfolder}.`,
    checks.some(({ command }) => command.includes(root + sep)) &&
      msg`A check names a path inside ${root}, so it reads your checkout there, not the contestant's work.`,
  ].filter((note) => note !== false)
  return { files: [...files], packageScripts: [...packageScripts], hiddenChecks, notes }
}

function refuseCheckoutPaths(command: string, argv: string[], { workspace, files }: Survey): void {
  const { root } = workspace.repository
  for (const word of argv.map((argument) => argument.replace(/^--[\w-]+=/, ''))) {
    if (!isAbsolute(word) || !isInside(root, word) || !files.some(within([fromRoot(root, word)]))) continue
    throw new TroupeError(
      msg`The check \`${command}\` names ${word}, so it would judge your checkout and not a contestant's work.`,
      msg`Write the path from the repository's root: ${fromRoot(root, word)}`,
    )
  }
}

function fromRoot(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/') || '.'
}
