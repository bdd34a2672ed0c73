// The verbs for a repository's troupe.yml, and for the evaluators that an agent has drafted there.
import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Command } from 'commander'
import { TroupeError } from '../../actors/base/errors.ts'
import { gitSettingsOf } from '../../actors/config/limits.ts'
import { repositoryFileName } from '../../actors/config/repository-config.ts'
import { findRepository, type Repository } from '../../actors/workspace/repository.ts'
import { english, verbatim } from '../../machines/base/message.ts'
import type { Shell, Terminal } from './terminal.ts'

export function addSetupVerbs(root: Command, { open, print }: Terminal, { cwd, confirm }: Shell): void {
  async function repositoryHere(): Promise<Repository> {
    return findRepository(cwd, gitSettingsOf(await (await open()).limitsOf('research')))
  }

  root
    .command('init')
    .description('write a troupe.yml from what the repository has, with no model')
    .option('--print', 'only print it')
    .action(async (options: { print?: true }) => {
      const repository = await repositoryHere()
      const path = join(repository.root, repositoryFileName)
      const { starterFile } = await import('../../actors/runs/setup/starter-file.ts')
      const text = await starterFile(repository)
      if (options.print) return print(text.trimEnd())
      if (existsSync(path))
        throw new TroupeError(
          verbatim(`${path} exists already.`),
          verbatim('`troupe init --print` shows what would be written.'),
        )
      await writeFile(path, text, { flag: 'wx' })
      print(`${text}\nWrote ${path}. Edit it as you like, and then run \`troupe trust\`.`)
    })

  /** With no one at the keyboard, as in CI, having typed the command is the agreement. */
  async function requireAgreement(shown: string, question: string): Promise<void> {
    print(`${shown}\n`)
    if (confirm && !(await confirm(question)))
      throw new TroupeError(verbatim('Nothing was changed.'), verbatim('Answer y to agree.'))
  }

  root
    .command('trust [draft]')
    .description("read and agree to the repository's troupe.yml, or to an evaluator that an agent drafted")
    .option('--revoke', 'take that back, or delete the draft')
    .action(async (id: string | undefined, { revoke }: { revoke?: true }) => {
      const troupe = await open()
      if (revoke && id === undefined) {
        troupe.store.approvals.distrust((await repositoryHere()).root)
        return print('troupe.yml is no longer trusted. Runs that have started go on as they began.')
      }
      const setup = await troupe.setupAt(cwd)
      if (id === undefined) {
        const { path, shown } = setup.file()
        await requireAgreement(shown, 'Let Troupe run these commands?')
        setup.trust('terminal')
        print(`${path} is trusted until it changes.`)
      } else if (revoke) {
        setup.deleteDraft(id)
        print(`The draft ${id} is deleted.`)
      } else {
        const { describeDraft } = await import('../../actors/runs/setup/consent.ts')
        await requireAgreement(
          english(describeDraft(setup.draft(id))),
          'Let it judge runs in this repository?',
        )
        setup.approveDraft(id, 'terminal')
        print(`The evaluator ${id} is approved for this repository.`)
      }
    })
}
