import type { Command } from 'commander'
import { TroupeError } from '../../../actors/base/errors.ts'
import type { ResearchDetails } from '../../../actors/workflows/research/details.ts'
import { count, figure, shareOf } from '../../../machines/base/amounts.ts'
import { verbatim, type InEnglish } from '../../../machines/base/message.ts'
import { amount, wholeNumber } from '../../cli/option-values.ts'
import type { Terminal } from '../../cli/terminal.ts'
import { json } from '../../render/format.ts'

const usualExtension = 10

export function addResearchVerbs(root: Command, { open, openWith, resume, check, print }: Terminal): void {
  root
    .command('check <evaluator>')
    .description('try an evaluator on the working tree, with no model')
    .option('--json', 'print JSON')
    .action(async (evaluatorId: string, options: { json?: true }) => {
      const report = await check(evaluatorId)
      const {
        baseline: value,
        baselineOtherMetrics: otherMetrics,
        metricName,
        noisy,
        noise,
        measurements,
        notes,
      } = report
      if (value === null) {
        const remedy =
          report.status === 'failed'
            ? 'Fix the evaluator or its registration, and check it again.'
            : report.remedy
        throw new TroupeError(verbatim(report.reason ?? ''), verbatim(remedy ?? 'Check it again.'))
      }
      if (options.json)
        return print(json({ metricName, value, noisy, noise, measurements, otherMetrics, notes }))
      const others = Object.entries(otherMetrics).map(([name, other]) => `${name} ${figure(other)}`)
      print(
        [
          `${metricName} is ${figure(value)}. ${noiseText(report, value)}`,
          ...(others.length > 0 ? [`Also reported: ${others.join(', ')}`] : []),
          ...notes.map((note) => `Note: ${note}`),
        ].join('\n'),
      )
    })

  root
    .command('guide <id> <text...>')
    .description("tell a live research run's proposers something")
    .action(async (id: string, words: string[]) => {
      await (await open()).steering.guide(id, words.join(' '))
      print(`Every proposer of run ${id} is told from its next step on.`)
    })

  root
    .command('extend <id>')
    .description('let a finished research run make more attempts')
    .argument('[attempts]', 'how many more', wholeNumber, usualExtension)
    .option('--max-usd <total>', 'a new budget for the whole run', amount)
    .option('--max-tokens <total>', 'the same, in tokens', wholeNumber)
    .option('--max-minutes <total>', 'the same, in time', amount)
    .action(
      async (
        id: string,
        attempts: number,
        options: { maxUsd?: number; maxTokens?: number; maxMinutes?: number },
      ) => {
        const opened = await open()
        const report = await opened.catalog.storedReport(id)
        const troupe = ('evaluator' in report && (await openWith?.(report.evaluator))) || opened
        await troupe.steering.extend(
          id,
          {
            attempts,
            max_usd: options.maxUsd,
            max_tokens: options.maxTokens,
            max_minutes: options.maxMinutes,
          },
          'person',
        )
        print(await resume(troupe, id))
      },
    )
}

function noiseText({ noise, measurements }: InEnglish<ResearchDetails>, value: number): string {
  if (noise === null) return 'It was measured once, as `repeats: 1` asks, so its noise is not known.'
  if (noise === 0) return `It was the same in ${count(measurements, 'run')}.`
  return `It is noisy: over ${count(measurements, 'run')} its standard deviation is ${figure(noise)}${value === 0 ? '' : ` (${shareOf(noise, value)})`}. Gains of three times that are reliably found.`
}
