import { Service, type Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { dataFolderPath } from '../../actors/base/data-folder.ts'
import { messageOf, TroupeError } from '../../actors/base/errors.ts'
import { outageIn } from '../../actors/base/outage.ts'
import type { Caller } from '../../actors/base/ports.ts'
import type { CheckedSettings } from '../../actors/config/settings.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import { msg, verbatim } from '../../machines/base/message.ts'
import { onlyRunVariable } from '../compat/launch.ts'
import { hostPrices } from '../compat/prices.ts'
import { isWeb, whenBooted } from '../compat/profile.ts'
import { dshAgents } from '../ports/agents.ts'
import { askPerson, type Question } from '../ports/approval.ts'
import { callerOf } from '../ports/caller.ts'
import { dshModels } from '../ports/models.ts'
import { personIn } from '../ports/person.ts'
import { dshSandbox } from '../ports/sandbox.ts'
import { dshSecrets } from '../ports/secrets.ts'
import { RunJobs } from './run-jobs.ts'
import { warn } from './warn.ts'

export const configRemedy = msg`Correct it in cordis.patch.yml. Until then, dsh runs without Troupe.`

const reopenMs = 3000

/**
 * `ctx.troupe`: the supervisor and everything around it. Its members are closures, because Cordis hands
 * each consumer a proxy whose `this.ctx` is the consumer's, and runs must belong to Troupe's own context.
 */
export class TroupeService extends Service {
  readonly settings: CheckedSettings
  /** Waits for the boot. If the database cannot be opened, each call tries again and says why. */
  readonly open: () => Promise<Troupe>
  readonly callerOf: (agent: Agent) => Caller
  readonly askPerson: (question: Question) => Promise<boolean>
  /** Shows a run as a job of the agent's. Returns the job's id, or nothing if the agent cannot have jobs. */
  readonly attachJob: (troupe: Troupe, run: RunHandle, owner?: Agent) => string | undefined

  constructor(ctx: Context, settings: CheckedSettings) {
    super(ctx, 'troupe')
    const jobs = new RunJobs(ctx)
    let opening: Promise<Troupe> | undefined
    let troupe: Troupe | undefined
    let isDisposed = false
    let lastWarning = ''
    const onlyRun = process.env[onlyRunVariable]
    const isShared = (): boolean => isWeb(ctx) && onlyRun === undefined
    const exit = (): void => void process.kill(process.pid, 'SIGTERM')
    if (onlyRun !== undefined)
      ctx.effect(() => {
        process.stdin.on('end', exit).resume()
        return () => void process.stdin.off('end', exit)
      })

    /** What is tried every few seconds is reported once. */
    function report(error: unknown): void {
      if (messageOf(error) !== lastWarning) warn(messageOf(error))
      lastWarning = messageOf(error)
    }

    async function boot(): Promise<Troupe> {
      await whenBooted(ctx)
      if (settings.problem !== undefined) throw new TroupeError(verbatim(settings.problem), configRemedy)
      const { Troupe } = await import('../../actors/runs/troupe.ts')
      const prices = await hostPrices(ctx)
      if (isDisposed) throw new TroupeError(msg`Troupe was unloaded.`, msg`Try again once dsh has loaded it.`)
      const ports = {
        agents: dshAgents(ctx),
        sandbox: dshSandbox(ctx),
        models: dshModels(ctx, prices),
        secret: dshSecrets(ctx),
      }
      const opened = new Troupe({
        dataPath: dataFolderPath(process.env.DSH_HOME, process.cwd()),
        settings,
        ports,
      })
      troupe = opened
      await opened.serve({
        autoResume: async (kind) => isShared() && (await opened.limitsOf(kind)).autoResume,
        takesQueue: isShared(),
        onlyRun,
        personIn: (cwd) => personIn(ctx, cwd),
        onResume: (run) => void jobs.attach(opened, run, undefined),
        onError: report,
      })
      return opened
    }

    this.settings = settings
    this.callerOf = (agent) => callerOf(ctx, agent)
    this.askPerson = (question) => askPerson(ctx, question)
    this.attachJob = (opened, run, owner) => jobs.attach(opened, run, owner)
    this.open = () =>
      (opening ??= boot().catch((error: unknown) => {
        opening = undefined
        throw error
      }))

    ctx.effect(() => () => {
      isDisposed = true
      return troupe?.close()
    })
    const openOnceItCan = (): void =>
      void this.open().catch((error: unknown) => {
        if (isDisposed) return
        report(error)
        if (outageIn(error) !== undefined) setTimeout(openOnceItCan, reopenMs).unref()
        else if (onlyRun !== undefined) exit()
      })
    openOnceItCan()
  }
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    troupe: TroupeService
  }
}
