import type { Command } from 'commander'
import { matchRequestSchema, type MatchRequest } from '../actors/arena/settings.ts'
import { parseArguments } from '../actors/validate.ts'

interface Options {
  model?: string[]
  check?: string[]
  protect?: string[]
}

/** `/troupe arena`. The CLI lacks it, since a match needs a running dsh. */
export function addArenaVerb(root: Command, start: (request: MatchRequest) => Promise<void>): void {
  const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]
  root
    .command('arena <task...>')
    .description('give a task to several models')
    .option('-m, --model <model[@provider]>', 'a contestant; give two to eight', repeated)
    .option('-c, --check <command>', 'a check, in quotes', repeated)
    .option('-p, --protect <glob>', 'more files whose edits are set aside', repeated)
    .action((task: string[], { model, check, protect }: Options) => {
      const request = {
        objective: task.join(' '),
        contestants: model?.map((name) => /^(?<model>.*?)(?:@(?<provider>[^@]+))?$/.exec(name)?.groups),
        checks: check?.map((command) => ({ command })),
        protected_globs: protect,
      }
      return start(parseArguments(matchRequestSchema, request, '/troupe arena'))
    })
}
