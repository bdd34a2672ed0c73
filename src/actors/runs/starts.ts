// From a request to a run: the repository's setup, a person's consent to it, and the plan.
import { arch, availableParallelism, cpus, release, totalmem, type } from 'node:os'
import { msg, type Message } from '../../machines/base/message.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import type { Caller, Models } from '../base/ports.ts'
import type { Problem } from '../base/problems.ts'
import { parseArguments } from '../base/validate.ts'
import { gitSettingsOf } from '../config/limits.ts'
import type { Settings } from '../config/settings.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import type { RunHandle, Supervisor } from '../runtime/supervisor.ts'
import type { Store } from '../store/store.ts'
import { repositoryFor } from '../workflows/access.ts'
import type { Borrowed, PlanningContext } from '../workflows/contract.ts'
import { planCheck } from '../workflows/research/plan-check.ts'
import { loadWorkflow, type AnyWorkflow, type Kind } from '../workflows/table.ts'
import { requestProblems } from './request-problems.ts'
import { approve, questionOf, refusalOf, unapprovedIn, type Unapproved } from './setup/consent.ts'
import { readSetup, settingsFor, type Typed } from './setup/setup.ts'

export interface Starter extends Caller {
  typed?: Typed
  /** Asks the person who is in the session, if there is one. */
  ask?: (question: Message) => Promise<boolean>
  /** The run's id, if the CLI has asked for it. The run starts only while that request stands. */
  requestId?: string
}

export interface StartsOptions {
  store: Store
  folder: DataFolder
  settings: Settings
  models: Models
  supervisor: Supervisor
}

/** The arguments that decide which setup a run has. */
interface Request {
  repository?: string
  evaluator_id?: string
}

export class Starts {
  readonly #options: StartsOptions

  constructor(options: StartsOptions) {
    this.#options = options
  }

  async run(kind: Kind, given: unknown, asker: Starter, via: string): Promise<RunHandle> {
    const { store, settings } = this.#options
    const workflow = await loadWorkflow(kind)
    const asked = parseArguments(workflow.requestSchema, given, via) as Request
    const borrowed = workflow.borrow?.(asked, store) as Borrowed<Request> | undefined
    const [request, starter] = borrowed ? [borrowed.request, withBorrowed(asker, borrowed)] : [asked, asker]
    const planned = await this.#plan(workflow, request, starter, (context) => workflow.plan(request, context))
    const spec = borrowed?.amend(planned) ?? planned
    return this.#start(workflow, spec, starter, () => workflow.admit?.(store, spec, settings))
  }

  /** A trial is a research run that measures the working tree, and makes no attempt. */
  async trial(evaluatorId: string, starter: Starter): Promise<RunHandle> {
    const workflow = await loadWorkflow('research')
    const request = { evaluator_id: evaluatorId }
    const spec = await this.#plan(
      workflow,
      request,
      starter,
      (context) => planCheck(evaluatorId, starter, context),
      true,
    )
    return this.#start(workflow, spec, starter, undefined, true)
  }

  async problems(kind: Kind, request: Record<string, unknown>, starter: Starter): Promise<Problem[]> {
    const { store, folder, settings, models } = this.#options
    const workflow = await loadWorkflow(kind)
    return requestProblems(
      workflow,
      request,
      { caller: starter, models, folder, store, settings },
      async (valid) => {
        const { context, unapproved } = await this.#prepare(workflow, valid, starter)
        return { context, refusal: unapproved && refusalOf(unapproved) }
      },
    )
  }

  /** Planning runs none of the repository's commands, so nobody is asked about a run that could not start. */
  async #plan(
    workflow: AnyWorkflow,
    request: Request,
    starter: Starter,
    plan: (context: PlanningContext) => Promise<RunSpec>,
    isTrial = false,
  ): Promise<RunSpec> {
    // What was approved may have changed while the person read it.
    for (;;) {
      const { context, unapproved } = await this.#prepare(workflow, request, starter)
      if (unapproved !== undefined && starter.ask === undefined) throw refusalOf(unapproved)
      const spec = await plan(context)
      if (unapproved === undefined) return spec
      const cost =
        unapproved.draft && !isTrial ? workflow.likelyCost?.(spec, unapproved.draft.trial.ms) : undefined
      if (!(await starter.ask?.(questionOf(unapproved, cost)))) throw refusalOf(unapproved)
      approve(this.#options.store.approvals, unapproved, 'page')
    }
  }

  async #prepare(
    workflow: AnyWorkflow,
    request: Request,
    starter: Starter,
  ): Promise<{ context: PlanningContext; unapproved: Unapproved | undefined }> {
    const { store, folder, settings, models } = this.#options
    const { root } = await repositoryFor(
      starter,
      request.repository,
      gitSettingsOf(workflow.limitsIn(settings)),
    )
    const setup = await readSetup(root, store.approvals, settings)
    const own = settingsFor(settings, setup, request.evaluator_id, starter.typed)
    return {
      context: { caller: starter, models, folder, store, ...own },
      unapproved: unapprovedIn(
        setup,
        own.ownEvaluator,
        (config) => workflow.usesConfig?.(request, config) ?? false,
      ),
    }
  }

  #start(
    workflow: AnyWorkflow,
    spec: RunSpec,
    starter: Starter,
    admit?: () => void,
    isTrial = false,
  ): RunHandle {
    const { store, supervisor } = this.#options
    const { requestId: id, toolCall } = starter
    function admitRun(): void {
      admit?.()
      if (id === undefined) return
      if (store.startRequests.get(id) === undefined)
        throw new TroupeError(msg`The terminal that asked for the run has gone.`, msg`Ask for it again.`)
      store.startRequests.delete(id)
    }
    const machine = describeMachine()
    return supervisor.start(workflow, { ...spec, machine }, admitRun, { id, toolCall, isTrial })
  }
}

function withBorrowed(starter: Starter, { evaluator, environment }: Borrowed<Request>): Starter {
  const { gates = [], caps } = starter.typed ?? {}
  return {
    ...starter,
    environment: starter.environment ?? environment ?? undefined,
    typed: {
      evaluator: evaluator.registration,
      gates: [...(evaluator.addedGates ?? []), ...gates],
      caps: { ...evaluator.caps, ...caps },
    },
  }
}

/** It goes in reports that are published, so it names no host and no user. */
function describeMachine(): string {
  const [processor, memory] = [cpus()[0]?.model.trim() ?? 'unknown', Math.round(totalmem() / 2 ** 30)]
  return `${type()} ${release()} ${arch()}, ${availableParallelism()} × ${processor}, ${memory} GiB of memory`
}
