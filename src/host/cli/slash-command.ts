import type { Context } from '@deepseek-ai/cordis'
import type { CommandDefinition } from '@deepseek-ai/dsh-commands'
import { dataFolderPath } from '../../actors/base/data-folder.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import { surveyHost } from '../compat/features.ts'
import { patchText } from '../render/patch.ts'
import type { TroupeService } from '../service/service.ts'
import { addArenaVerb, arenaArguments } from '../workflows/arena/verbs.ts'
import { runVerb } from './verbs.ts'

const patchChars = 100_000

export function slashCommand(ctx: Context, service: TroupeService): CommandDefinition {
  return {
    name: 'troupe',
    description: "Show this task's status, start a match, or steer and apply Troupe's runs",
    input: {
      hint: 'status | ledger | runs | doctor | arena <task> | check <evaluator> | show, report, diff, apply, guide, extend, pause, resume, cancel or discard <id>',
    },
    async handler({ agent, rawInput, signal }) {
      const lines: string[] = []
      const print = (text: string): void => void lines.push(text)
      const announce = (troupe: Troupe, run: RunHandle): string => {
        service.attachJob(troupe, run, agent)
        const notes = troupe.catalog.report(run.id).notes.map((note) => `Note: ${note}`)
        return [`Run ${run.id} is under way. Follow it with /troupe show ${run.id}`, ...notes].join('\n')
      }
      const exitCode = await runVerb(
        {
          name: '/troupe',
          here: { sessionId: agent.id, workspace: service.callerOf(agent).cwd },
          open: service.open,
          resume: async (troupe, id) => announce(troupe, await troupe.controls.resume(id, 'person')),
          check: async (evaluatorId) =>
            (await service.open()).check(evaluatorId, service.callerOf(agent), signal),
          installation: async () => ({
            dataPath: dataFolderPath(process.env.DSH_HOME, process.cwd()),
            cwd: service.callerOf(agent).cwd,
            settings: service.settings,
            hosts: [await surveyHost(ctx)],
          }),
          addVerbs: (root) =>
            addArenaVerb(root, async (request) => {
              const troupe = await service.open()
              print(announce(troupe, await troupe.startMatch(request, service.callerOf(agent))))
            }),
          print,
          printError: print,
          printPatch: (patch) => print(patchText(patch, patchChars)),
        },
        wordsOf(rawInput),
      )
      return { kind: exitCode === 0 ? 'success' : 'error', text: lines.join('\n') }
    },
  }
}

/** Not a shell's rules: a task is prose, in which an apostrophe or a bracket is just that. */
export function wordsOf(line: string): string[] {
  const word = /(--[\w-]+=)?(?:"([^"]*)"|'([^']*)'|“([^”]*)”)(?=\s|$)|\S+/g
  const words = [...line.matchAll(word)].map(
    ({ 0: whole, 1: option = '', 2: double, 3: single, 4: curly, index }) => {
      const inner = double ?? single ?? curly
      return { text: inner === undefined ? whole : option + inner, start: index, end: index + whole.length }
    },
  )
  const [verb, id, first, ...rest] = words
  if (verb?.text === 'arena') return ['arena', ...arenaArguments(line, words.slice(1))]
  if (verb?.text === 'guide' && id && first)
    return ['guide', '--', id.text, rest.length === 0 ? first.text : line.slice(first.start)]
  return words.map(({ text }) => text)
}
