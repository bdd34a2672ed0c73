import type { CommandDefinition } from '@deepseek-ai/dsh-commands'
import { patchText } from './render/patch.ts'
import type { TroupeService } from './service.ts'
import { runVerb } from './verbs.ts'

const patchChars = 100_000

export function slashCommand(service: TroupeService): CommandDefinition {
  return {
    name: 'troupe',
    description: "Show, steer and apply Troupe's runs",
    input: { hint: 'runs | show | log | diff | apply | pause | resume | cancel | discard <id>' },
    async handler({ agent, rawInput }) {
      const lines: string[] = []
      const print = (text: string): void => void lines.push(text)
      const exitCode = await runVerb(
        {
          name: '/troupe',
          open: service.open,
          async resume(troupe, id) {
            service.attachJob(troupe, await troupe.controls.resume(id, 'person'), agent)
            return `Run ${id} is under way again.`
          },
          print,
          printError: print,
          printPatch: (patch) => print(patchText(patch, patchChars)),
        },
        rawInput.split(/\s+/).filter(Boolean),
      )
      return { kind: exitCode === 0 ? 'success' : 'error', text: lines.join('\n') }
    },
  }
}
