import type { Command } from 'commander'
import { wholeNumber } from '../../cli/option-values.ts'
import { carryOn, openFor, withWaitOptions, type WaitOptions } from '../../cli/resuming.ts'
import {
  addBudgetOptions,
  addCapOptions,
  budgetsOf,
  capsOf,
  type BudgetOptions,
  type CapOptions,
} from '../../cli/run-options.ts'
import type { Terminal } from '../../cli/terminal.ts'
import { addCheckVerb } from './check-verb.ts'

const usualExtension = 10

export function addResearchVerbs(root: Command, terminal: Terminal): void {
  const { open, print, printError } = terminal
  addCheckVerb(root, terminal)

  root
    .command('guide <id> <text...>')
    .description("tell a live research run's proposers something")
    .action(async (id: string, words: string[]) => {
      await (await open()).steering.guide(id, words.join(' '))
      print(`Every proposer of run ${id} is told from its next step on.`)
    })

  const keep = root
    .command('keep <id> <attempt>')
    .description("make an attempt a research run's best, on your own word; a finished run then verifies it")
  withWaitOptions(keep, terminal).action(async (id: string, attempt: string, options: WaitOptions) => {
    const troupe = await openFor(terminal, id)
    const { dropped, isReopened } = await troupe.steering.keep(id, attempt)
    const lost =
      dropped.length === 0
        ? ''
        : ` It was measured without the work of ${dropped.length === 1 ? 'attempt' : 'attempts'} ${dropped.join(', ')}, which is no longer kept.`
    ;(options.json ? printError : print)(
      `Attempt ${attempt} is now the best of run ${id}, marked as kept by hand.${lost}`,
    )
    if (isReopened) await carryOn(terminal, troupe, id, options)
    else if (options.wait) await terminal.shell?.wait(id, { json: options.json, resumes: false })
  })

  const extend = root
    .command('extend <id>')
    .description('let a finished research run make more attempts; a budget is a new total')
    .argument('[attempts]', 'how many more', wholeNumber, usualExtension)
  withWaitOptions(addBudgetOptions(addCapOptions(extend)), terminal).action(
    async (id: string, attempts: number, options: BudgetOptions & CapOptions & WaitOptions) => {
      const troupe = await openFor(terminal, id)
      await troupe.steering.extend(id, { attempts, caps: capsOf(options), ...budgetsOf(options) }, 'person')
      await carryOn(terminal, troupe, id, options)
    },
  )
}
