import type { Command } from 'commander'
import { messageOf } from '../../actors/base/errors.ts'
import { wholeNumber } from './option-values.ts'
import { carryOn, openFor, withWaitOptions, type WaitOptions } from './resuming.ts'
import {
  addBudgetOptions,
  addCapOptions,
  budgetsOf,
  capsOf,
  type BudgetOptions,
  type CapOptions,
} from './run-options.ts'
import type { Terminal } from './terminal.ts'

type ExtendOptions = BudgetOptions & CapOptions & WaitOptions & { from?: string }

export function addSteeringVerbs(root: Command, terminal: Terminal): void {
  root
    .command('guide <id> <text...>')
    .description("tell a live run's proposers or contestants something")
    .action(async (id: string, words: string[]) => {
      const { steering, catalog } = await terminal.open()
      await steering.guide(id, words.join(' '))
      const agent = catalog.row(id).kind === 'arena' ? 'contestant' : 'proposer'
      terminal.print(`Every ${agent} of run ${id} is told from its next step on.`)
    })

  const extend = root
    .command('extend <id>')
    .description('give a finished run more attempts, or a match another round; a budget is a new total')
    .argument('[more]', 'the number of attempts, 10 by default; for a match, what to do next, in quotes')
    .option('--from <contestant>', "have all of a match's contestants start from this one's result")

  function attemptsIn(word: string): number {
    try {
      return wholeNumber(word)
    } catch (error) {
      return extend.error(`error: '${word}' is no number of attempts. ${messageOf(error)}`)
    }
  }

  withWaitOptions(addBudgetOptions(addCapOptions(extend)), terminal).action(
    async (id: string, more: string | undefined, options: ExtendOptions) => {
      const isMatch = (await terminal.open()).store.runs.get(id)?.kind === 'arena'
      const asked = isMatch || more === undefined ? { text: more } : { attempts: attemptsIn(more) }
      const troupe = await openFor(terminal, id)
      await troupe.steering.extend(
        id,
        { ...asked, from: options.from, caps: capsOf(options), ...budgetsOf(options) },
        'person',
      )
      await carryOn(terminal, troupe, id, options)
    },
  )
}
