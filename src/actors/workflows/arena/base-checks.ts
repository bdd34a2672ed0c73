// The checks on the base, before any model is paid.
import { percent, scoreOf } from '../../../machines/arena/ranking.ts'
import { english, joined, mapVerbatim, msg } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { clipStart } from '../../base/text.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import { denialHint } from '../../work/confined-command.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { FreshCheckouts } from '../../work/verification/fresh-checkouts.ts'
import type { Use } from '../../workspace/worktrees.ts'
import { runChecks } from './checks.ts'
import { Entries } from './entries.ts'
import { withHiddenTests } from './hidden-tests.ts'
import { scoreboard } from './scoreboard.ts'
import { provisionalRound, type MatchSpec } from './spec.ts'

export async function checkBase(run: RunScope, spec: MatchSpec, steps: RunSteps, use: Use): Promise<void> {
  const entries = new Entries(run.store, run.runId, spec)
  const turn = { commit: spec.workspace.base, round: provisionalRound }
  if (entries.provisionalScore(entries.base) === null) {
    await runChecks(run, spec, steps.commands, { ...turn, entry: entries.base }, use)
    tellOfBase(run, spec)
  }

  const passes = (): boolean[] =>
    entries.checks(entries.baseWithHidden).map(({ failure }) => failure === null)
  if (Object.keys(spec.hiddenFiles).length === 0 || passes().length === spec.checks.length) return
  const checkouts = await withHiddenTests(
    spec,
    new FreshCheckouts(run, steps, { commit: turn.commit }),
    use.signal,
  )
  await runChecks(run, spec, checkouts, { ...turn, entry: entries.baseWithHidden, hasHidden: true }, use)
  await checkouts.remove(turn.commit)
  const score = scoreOf(spec.checks.map(({ weight }, at) => ({ weight, passed: passes()[at] === true })))
  run.log(msg`With the hidden tests, the base scores ${percent(score)}.`)
}

function tellOfBase(run: RunScope, spec: MatchSpec): void {
  const { baseScore, baseChecks } = scoreboard(run.store, run.runId, spec)
  if (baseScore === null) return
  const failures = baseChecks
    .filter(({ passed }) => !passed)
    .map(({ command, failure }) => msg`\`${command}\` ${present(failure)}.`)
  const remark = failures.length > 0 ? joined(failures) : msg`Further tests will have to decide.`
  run.log(msg`The base scores ${percent(baseScore)}. ${remark}`)
  const denied = baseChecks.find(({ output }) => english(output).endsWith(english(denialHint)))
  // It pauses once, since a message that reads like a denial may be the very bug.
  if (denied !== undefined && spec.extensions.length === 0)
    run.send({
      type: 'PAUSE',
      by: 'troupe',
      reason: msg`The check \`${denied.command}\` ${present(denied.failure)} on the base, and no model has been called yet.\n${mapVerbatim(denied.output, (text) => clipStart(text, 800 - english(denialHint).length))}`,
      remedy: msg`If the sandbox is the cause, cancel this match, and change the check or the config. If not, resume it.`,
    })
}
