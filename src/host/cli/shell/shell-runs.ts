// The verbs that start or wait for a run, as the CLI does them.
import { resolve } from 'node:path'
import { parseArguments } from '../../../actors/base/validate.ts'
import { ownEvaluators, type Typed } from '../../../actors/runs/setup/setup.ts'
import type { TrialReport } from '../../../actors/runs/trials.ts'
import type { Troupe } from '../../../actors/runs/troupe.ts'
import { newRunId } from '../../../actors/runtime/supervisor.ts'
import { loadWorkflow, type Kind } from '../../../actors/workflows/table.ts'
import { verbatim } from '../../../machines/base/message.ts'
import { isFinal, isResting } from '../../../machines/lifecycle/ending.ts'
import { json } from '../../render/format.ts'
import { fullReport } from '../../render/report.ts'
import type { Outcome } from '../../workflows/contract.ts'
import { loadHostWorkflow } from '../../workflows/table.ts'
import { profileFor } from '../profile-config.ts'
import { ReportedFailure, type StartOptions } from '../terminal.ts'
import { Follower } from './follower.ts'
import { typedRequest } from './typed-request.ts'

export interface ShellOptions {
  home: string
  cwd: string
  troupe: Troupe
}

const exitCodes: Record<Outcome, number> = { win: 0, noWin: 3, worse: 4 }
const noticeGraceMs = 3000

export async function startAndWait(
  shell: ShellOptions,
  kind: Kind,
  request: Record<string, unknown>,
  options: StartOptions,
): Promise<void> {
  const { troupe } = shell
  const cwd = resolve(shell.cwd, options.repository ?? '.')
  const asked = await typedRequest(cwd, await troupe.limitsOf(kind), request, options)
  // A wrong command line is told at once, and not after a boot of dsh.
  parseArguments((await loadWorkflow(kind)).requestSchema, asked.request, `troupe ${kind}`)
  const id = newRunId()
  await withFollower(
    shell,
    id,
    await evaluatorNamedBy(troupe, request.evaluator_id),
    async (follower, isReserved) => {
      await follower.request({ ...asked, kind, isReserved })
      await follower.follow({ keepsGoing: true })
      if (follower.isInterrupted) await pause(troupe, id)
    },
  )
  await conclude(troupe, id, options)
}

export async function wait(
  shell: ShellOptions,
  id: string,
  options: { json?: true; resumes: boolean },
): Promise<void> {
  const { troupe } = shell
  const run = await troupe.catalog.storedReport(id)
  const isUnderWay = troupe.supervisor.hasOwner(id) && run.stoppedBy === null
  if (options.resumes && !isUnderWay && !isFinal(run.status)) troupe.controls.queueResume(id)
  await withFollower(shell, id, 'evaluator' in run && run.evaluator, async (follower) => {
    await follower.follow({ keepsGoing: options.resumes })
    if (follower.isInterrupted && options.resumes) await pause(troupe, id)
  })
  await conclude(troupe, id, options)
}

/** It needs no dsh, unless the sandbox is asked for or the command is not surely the person's own. */
export async function check(
  shell: ShellOptions,
  evaluatorId: string,
  options: StartOptions,
): Promise<TrialReport> {
  const { troupe, cwd } = shell
  const asked = await typedRequest(
    cwd,
    await troupe.limitsOf('research'),
    { evaluator_id: evaluatorId },
    options,
  )
  if (options.sandbox || (await needsSandbox(shell, evaluatorId, asked.typed))) {
    const id = newRunId()
    await withFollower(shell, id, evaluatorId, async (follower, isReserved) => {
      await follower.request({ ...asked, kind: null, isReserved })
      await follower.follow({ keepsGoing: true, isQuiet: true })
      if (!isResting(troupe.catalog.row(id).status)) await troupe.controls.cancel(id, 'person')
    })
    return troupe.trials.take(id)
  }
  const interrupt = new AbortController()
  process.once('SIGINT', () => interrupt.abort())
  const person = { ...asked, route: { provider: '', model: '' }, mayWrite: () => true }
  const report = await troupe.check(
    evaluatorId,
    { ...person, rights: { sandboxMode: 'danger-full-access' } },
    interrupt.signal,
  )
  return {
    ...report,
    notes: [...report.notes, verbatim("It ran outside dsh's sandbox. `/troupe check` tries it inside.")],
  }
}

/** A run's id stands for its evaluator. */
async function evaluatorNamedBy({ store, catalog }: Troupe, name: unknown): Promise<unknown> {
  if (typeof name !== 'string' || store.runs.get(name) === undefined) return name
  const run = await catalog.storedReport(name)
  return 'evaluator' in run && run.evaluator
}

async function needsSandbox({ troupe, cwd }: ShellOptions, id: string, typed: Typed): Promise<boolean> {
  const { setup } = await troupe.setupAt(cwd)
  // An evaluator of a file that nobody trusts is refused, which takes no dsh.
  const own = ownEvaluators(setup).filter(({ origin }) => origin === 'draft' || setup.file?.approval !== null)
  const all = [
    typed.evaluator,
    ...own.map((one) => one.registration),
    ...troupe.preferences.settings.research.evaluatorRegistrations,
  ]
  return setup.file?.approval === 'page' || all.find((one) => one?.id === id)?.sandbox === 'always'
}

async function withFollower(
  { home, cwd, troupe }: ShellOptions,
  runId: string,
  evaluatorId: unknown,
  work: (follower: Follower, isReserved: boolean) => Promise<void>,
): Promise<void> {
  const profile = profileFor(home, evaluatorId)
  const follower = new Follower(troupe, { home, cwd, runId, profileFolder: profile?.folder })
  try {
    await work(follower, profile?.isOnlyOne ?? false)
  } finally {
    await follower.end((profile?.notifyMs ?? 0) + noticeGraceMs)
  }
}

async function pause({ catalog, controls }: Troupe, id: string): Promise<void> {
  process.stderr.write('Pausing…\n')
  await controls.pause(id, 'person').catch((error: unknown) => {
    if (!isFinal(catalog.row(id).status)) throw error
  })
}

async function conclude({ catalog }: Troupe, id: string, options: { json?: true }): Promise<void> {
  const report = await catalog.report(id)
  const { status, interrupted, kind } = report
  if (!options.json) process.stderr.write('\n')
  process.stdout.write(`${options.json ? json(report) : await fullReport(report)}\n`)
  if (!isFinal(status))
    process.stderr.write(
      isResting(status) || interrupted
        ? `\nTo carry on: troupe resume ${id} --wait\n`
        : `\nThe run goes on. To stop it: troupe pause ${id}\n`,
    )
  const exitCode = status === 'completed' ? exitCodes[(await loadHostWorkflow(kind)).outcome(report)] : 1
  if (exitCode !== 0) throw new ReportedFailure(exitCode)
}
