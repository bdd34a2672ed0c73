import type { Command } from 'commander'
import { parseArguments } from '../../../actors/base/validate.ts'
import { matchRequestSchema, type MatchRequest } from '../../../actors/workflows/arena/request.ts'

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
    .description('give a task to several models; options go before or after it')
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

interface Word {
  text: string
  start: number
  end: number
}

/** Options stand before the task or after it. What lies between is the task as it was typed, dashes and quotes included. */
export function arenaArguments(line: string, words: Word[]): string[] {
  const texts = words.map(({ text }) => text)
  const is = (form: RegExp, index: number): boolean =>
    form.test(line.slice(words[index]?.start, words[index]?.end))
  const [apart, joined] = [/^(-[mcp]|--(model|check|protect))$/, /^--(model|check|protect)=/]
  let [first, end] = [0, words.length]
  while (first < end && (is(apart, first) || is(joined, first))) first += is(apart, first) ? 2 : 1
  while (first < end && (is(joined, end - 1) || (end - 2 >= first && is(apart, end - 2))))
    end -= is(joined, end - 1) ? 1 : 2
  if (first >= end || /^(-h|--help)$/.test(texts.join())) return texts

  const task =
    end - first === 1 ? texts.slice(first, end) : [line.slice(words[first]?.start, words[end - 1]?.end)]
  return [...texts.slice(0, first), ...texts.slice(end), '--', ...task]
}
