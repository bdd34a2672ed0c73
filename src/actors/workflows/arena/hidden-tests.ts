// The person's acceptance tests, which no contestant sees.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { msg, type Message } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { someOf } from '../../base/text.ts'
import type { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import { differingPaths, Fingerprinter } from '../../workspace/fingerprint.ts'
import type { Repository } from '../../workspace/repository.ts'
import { Entries } from './entries.ts'
import { decidedMatch } from './scoreboard.ts'
import type { Match, MatchSpec } from './spec.ts'

export function requireHiddenFiles({ root }: Repository, paths: string[]): void {
  const missing = paths.filter((path) => !existsSync(join(root, path)))
  if (missing.length > 0)
    throw new TroupeError(
      msg`The hidden ${someOf(missing)} is not in ${root}.`,
      msg`Put the tests where the checks will find them, and name each file or folder from the repository's root.`,
    )
}

export function trackedNotes(tracked: string[]): Message[] {
  return tracked.length === 0
    ? []
    : [msg`git tracks the hidden ${someOf(tracked)}, so a contestant can read it in the history.`]
}

/** Throws unless the checkout's hidden tests are those that the match began with. */
export async function requireSameHidden(
  { hiddenFiles, workspace }: MatchSpec,
  signal?: AbortSignal,
): Promise<void> {
  const now = await new Fingerprinter().take(workspace.repository.root, Object.keys(hiddenFiles), signal)
  const changed = differingPaths(hiddenFiles, now)
  if (changed.length > 0)
    throw new TroupeError(
      msg`The hidden ${someOf(changed)} has changed since the match began.`,
      msg`Put it back as it was and try again, or start a new match.`,
    )
}

/** The checkouts in which the verdict's checks run. */
export async function withHiddenTests(
  spec: MatchSpec,
  checkouts: FreshCheckouts,
  signal: AbortSignal,
): Promise<FreshCheckouts> {
  const paths = Object.keys(spec.hiddenFiles)
  await requireSameHidden(spec, signal)
  return paths.length === 0 ? checkouts : checkouts.withHidden(paths)
}

export function hiddenTestNotes(match: Match): Message[] {
  const { store, row, spec } = match
  const entries = new Entries(store, row.id, spec)
  const passed = entries.checks(entries.baseWithHidden).filter(({ failure }) => failure === null)
  const { verdict } = decidedMatch(match)
  const isUntold = Object.keys(spec.hiddenFiles).length > 0 && (verdict?.changedExpectations.length ?? 0) > 0
  return [
    passed.length === spec.checks.length &&
      msg`The base passes every check with the hidden tests in place. If they test the task, no check runs them.`,
    isUntold &&
      msg`The hidden tests ran beside the unedited tests, which fail, so they had no part in the ranking. Run them after you apply.`,
  ].filter((note) => note !== false)
}
