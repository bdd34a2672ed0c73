import type { Context } from '@deepseek-ai/cordis'
import type { CommandDefinition } from '@deepseek-ai/dsh-commands'
import { dataFolderPath } from '../../actors/base/data-folder.ts'
import { TroupeError } from '../../actors/base/errors.ts'
import { problem } from '../../actors/runs/doctor/finding.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import { kinds } from '../../actors/workflows/table.ts'
import { english, inEnglish, verbatim } from '../../machines/base/message.ts'
import { surveyHost } from '../compat/features.ts'
import { patchText } from '../render/patch.ts'
import { configRemedy, type TroupeService } from '../service/service.ts'
import type { RootTurns } from '../turn/root-turns.ts'
import type { StartOptions } from './terminal.ts'
import { wordsOf } from './words.ts'

const patchChars = 100_000

export function slashCommand(ctx: Context, service: TroupeService, roots: RootTurns): CommandDefinition {
  return {
    name: 'troupe',
    description: "Show this task's status, start a run, or steer and apply Troupe's runs",
    input: {
      hint: `status | review | ledger | runs | standings | doctor | ${kinds.join(' | ')} | check <evaluator> | show, report, diff, apply, branch, keep, guide, extend, pause, resume, cancel or discard <id>`,
    },
    async handler({ agent, rawInput, signal }) {
      const lines: string[] = []
      const print = (text: string): void => void lines.push(text)
      const announce = async (troupe: Troupe, run: RunHandle): Promise<string> => {
        service.attachJob(troupe, run, agent)
        const notes = (await troupe.catalog.storedReport(run.id)).notes.map((note) => `Note: ${note}`)
        return [`Run ${run.id} is under way. Follow it with /troupe show ${run.id}`, ...notes].join('\n')
      }
      const { runVerb } = await import('./verbs.ts')
      const exitCode = await runVerb(
        {
          name: '/troupe',
          here: { sessionId: agent.id, workspace: service.callerOf(agent).cwd },
          open: service.open,
          review: () => roots.review(agent, signal),
          resume: async (troupe, id) => announce(troupe, await troupe.controls.resume(id, 'person')),
          async check(evaluatorId, options) {
            refuseTypedCommands(options)
            return inEnglish(await (await service.open()).check(evaluatorId, service.callerOf(agent), signal))
          },
          installation: async () => ({
            dataPath: dataFolderPath(process.env.DSH_HOME, process.cwd()),
            cwd: service.callerOf(agent).cwd,
            settings: service.settings,
            hosts: [await surveyHost(ctx)],
            findings: service.settings.problem
              ? [problem('config', service.settings.problem, english(configRemedy))]
              : [],
          }),
          async start(kind, request, options) {
            refuseTypedCommands(options)
            const troupe = await service.open()
            const { capsOf } = await import('./run-options.ts')
            const starter = { ...service.callerOf(agent), typed: { caps: capsOf(options) } }
            const run = await troupe.start(kind, request, starter, `/troupe ${kind}`)
            print(await announce(troupe, run))
          },
          print,
          printError: print,
          printPatch: (patch) => print(patchText(patch, patchChars)),
        },
        (root) => wordsOf(rawInput, root),
      )
      return { kind: exitCode === 0 ? 'success' : 'error', text: lines.join('\n') }
    },
  }
}

/** dsh 0.1's page has no login, so what comes through it is not surely a person's approval. */
function refuseTypedCommands({ run, gate }: StartOptions): void {
  if (run !== undefined || gate !== undefined)
    throw new TroupeError(
      verbatim('--run and --gate work only in a terminal.'),
      verbatim("Type the same line there, without the slash, or register the evaluator in Troupe's page."),
    )
}
