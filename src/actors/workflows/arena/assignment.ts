// Where a contestant starts a try, and what it is told.
import { present } from '../../../machines/base/present.ts'
import { clip } from '../../base/text.ts'
import type { EditTask } from '../../work/agent-edit.ts'
import type { Git } from '../../workspace/git.ts'
import { chosenResultBrief, contestantBrief, extensionBrief, retryBrief } from './brief.ts'
import { readableDiff } from './diffs.ts'
import type { Entries } from './entries.ts'
import { provisionalRound, type MatchSpec } from './spec.ts'

const otherDiffsChars = 60_000

type Assignment = Pick<EditTask, 'commit' | 'brief' | 'session' | 'spentBefore'>

export async function assignmentOf(
  spec: MatchSpec,
  entries: Entries,
  git: Git,
  id: string,
  tryNumber: number,
): Promise<Assignment> {
  const { base } = spec.workspace
  const extension = spec.extensions.at(-1)
  const texts = spec.extensions.map(({ text }) => text)
  const briefWith = (earlier: string[]): string =>
    contestantBrief(spec, entries.checks(entries.base, provisionalRound), earlier)

  function starting(commit: string, brief: string, more: string, isNewSession = false): Assignment {
    const whole = { commit, brief: `${brief}\n\n${more}`, spentBefore: extension?.spent[id] }
    // After a restart it keeps the files that it has written since.
    if (entries.hasBegun(id, tryNumber)) return { ...whole, session: 'continue' }
    return isNewSession ? { ...whole, session: 'restart' } : { ...whole, brief, session: { followUp: more } }
  }

  if (tryNumber > 1) {
    const before = entries.of(id, tryNumber - 1)
    const { wholeCommit, setAside } = present(entries.submission(before))
    return starting(
      wholeCommit,
      briefWith(texts),
      retryBrief(spec, entries.checks(before, provisionalRound), setAside),
    )
  }
  const [, earlier] = entries.withEarlier()
  if (extension === undefined || earlier === undefined)
    return { commit: base, brief: briefWith([]), session: 'continue' }

  const { text, from } = extension
  const brief = briefWith(texts.slice(0, -1))
  const commitOf = (contestant: string): string => entries.earlierResult(contestant)?.wholeCommit ?? base
  if (from === null)
    return starting(
      commitOf(id),
      brief,
      extensionBrief(spec, text, earlier.checks(earlier.standing(id), provisionalRound)),
    )

  const others = spec.contestants
    .map((one) => commitOf(one.id))
    .filter((commit) => commit !== base && commit !== commitOf(from))
  const diffs = await Promise.all(others.map((commit) => readableDiff(git, base, commit)))
  const clipped = diffs.map((diff) => clip(diff, Math.floor(otherDiffsChars / diffs.length)))
  return starting(commitOf(from), brief, chosenResultBrief(text, clipped), true)
}
