import type { Command } from 'commander'
import { carryOn, openFor, withWaitOptions, type WaitOptions } from '../../cli/resuming.ts'
import type { Terminal } from '../../cli/terminal.ts'
import { addCheckVerb } from './check-verb.ts'

export function addResearchVerbs(root: Command, terminal: Terminal): void {
  const { print, printError } = terminal
  addCheckVerb(root, terminal)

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
}
