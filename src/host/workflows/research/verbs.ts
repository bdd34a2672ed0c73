import type { Command } from 'commander'
import { wholeNumber } from '../../cli/option-values.ts'
import { carryOn, openFor, withWaitOptions, type WaitOptions } from '../../cli/resuming.ts'
import { addBudgetOptions, budgetsOf, type BudgetOptions } from '../../cli/run-options.ts'
import type { Terminal } from '../../cli/terminal.ts'
import { addCheckVerb } from './check-verb.ts'

const usualExtension = 10

export function addResearchVerbs(root: Command, terminal: Terminal): void {
  const { open, print } = terminal
  addCheckVerb(root, terminal)

  root
    .command('guide <id> <text...>')
    .description("tell a live research run's proposers something")
    .action(async (id: string, words: string[]) => {
      await (await open()).steering.guide(id, words.join(' '))
      print(`Every proposer of run ${id} is told from its next step on.`)
    })

  const extend = root
    .command('extend <id>')
    .description('let a finished research run make more attempts; a budget is a new total')
    .argument('[attempts]', 'how many more', wholeNumber, usualExtension)
  withWaitOptions(addBudgetOptions(extend), terminal).action(
    async (id: string, attempts: number, options: BudgetOptions & WaitOptions) => {
      const troupe = await openFor(terminal, id)
      await troupe.steering.extend(id, { attempts, ...budgetsOf(options) }, 'person')
      await carryOn(terminal, troupe, id, options)
    },
  )
}
