// What a person must agree to before a run may use it, and how it is put to them.
import { duration, figure, metricTitle } from '../../../machines/base/amounts.ts'
import { joined, mapVerbatim, msg, verbatim, type Message } from '../../../machines/base/message.ts'
import { quote } from '../../../machines/shell/quote.ts'
import { showCommand } from '../../base/command-line.ts'
import { TroupeError } from '../../base/errors.ts'
import { limitLines } from '../../config/limit-lines.ts'
import type { RepositoryConfig } from '../../config/repository-config.ts'
import type { Approval, Approvals, Draft } from '../../store/approvals.ts'
import type { OwnEvaluator } from '../../work/measuring/spec.ts'
import { visibly, type RepositoryFile } from './repository-file.ts'
import type { Setup } from './setup.ts'

export interface Unapproved {
  root: string
  file?: RepositoryFile
  draft?: Draft
}

/** A run that takes nothing from troupe.yml does not wait for it to be trusted. */
export function unapprovedIn(
  { root, file, drafts }: Setup,
  { origin, registration }: OwnEvaluator,
  usesConfig: (config: RepositoryConfig) => boolean = () => false,
): Unapproved | undefined {
  const isUsed = (config: RepositoryConfig): boolean =>
    origin === 'file' || Object.keys(config.workspace).length > 0 || usesConfig(config)
  const unapproved = {
    root,
    file: file?.approval === null && isUsed(file.config) ? file : undefined,
    draft: drafts.find(
      (one) => origin === 'draft' && one.registration.id === registration?.id && one.approval === null,
    ),
  }
  return (unapproved.file ?? unapproved.draft) && unapproved
}

export function approve(approvals: Approvals, { root, file, draft }: Unapproved, approval: Approval): void {
  if (file) approvals.trust(root, file.digest, approval)
  if (draft) approvals.saveDraft(root, draft, approval)
}

export function refusalOf({ root, file, draft }: Unapproved): TroupeError {
  if (file || !draft)
    return new TroupeError(
      msg`The troupe.yml in ${root} is new or has changed, and nothing in it runs until a person has agreed.`,
      msg`Read it and agree with \`troupe trust\` in that repository, or in Troupe's page.`,
    )
  const { id } = draft.registration
  return new TroupeError(
    msg`No person has approved the evaluator "${id}", so it is saved as a draft.`,
    msg`A person can approve it with \`troupe trust ${quote(id)}\` in that repository, or in Troupe's page.`,
  )
}

export function questionOf({ file, draft }: Unapproved, cost?: Message): Message {
  return joined(
    [
      file && msg`Trust ${file.path}? Its commands will run on this machine.\n${file.shown}`,
      draft &&
        msg`Approve the evaluator "${visibly(draft.registration.id)}"? It will decide which edits are kept.\n${describeDraft(draft)}`,
      cost && msg`Likely cost: ${cost}`,
    ],
    '\n',
  )
}

export function describeDraft({ registration, trial: { value, unit, noise, ms } }: Draft): Message {
  const { command, args, cwd, metricName, metricDirection, evaluatorFiles, gates } = registration
  const { metricFile, metricPath, metricPattern, limits, holdout, screen } = registration
  const [atMost, atLeast] = [limitLines(limits, 'max'), limitLines(limits, 'min')]
  const listed = (items: string[]): Message => (items.length === 0 ? msg`none` : verbatim(items.join('; ')))
  const source = [metricFile, metricPath, metricPattern].filter((part) => part !== undefined)
  const title = metricTitle({ metricName, unit })
  const lines = [
    msg`Command: ${showCommand([command, ...args])}`,
    cwd && msg`In the folder: ${cwd}`,
    metricDirection === 'minimize'
      ? msg`Metric: ${title}, where lower is better`
      : msg`Metric: ${title}, where higher is better`,
    source.length > 0 && msg`Read from: ${listed(source)}`,
    msg`Protected files: ${listed(evaluatorFiles)}`,
    msg`Gates: ${listed(gates.map((gate) => showCommand([gate.command, ...gate.args])))}`,
    atMost.length > 0 && msg`At most: ${listed(atMost)}`,
    atLeast.length > 0 && msg`At least: ${listed(atLeast)}`,
    screen && msg`Screen: ${showCommand([screen.command, ...screen.args])}`,
    holdout &&
      msg`Hold-out: ${showCommand([holdout.command, ...holdout.args])}, with the files: ${listed(holdout.files)}`,
    msg`In the sandbox it gave ${figure(value)}, with a standard deviation of ${figure(noise ?? 0)}, and took ${duration(ms)}.`,
  ]
  // A model wrote these, so none may pass for a line of Troupe's.
  const inOneLine = (text: string): string => visibly(text).replaceAll('\n', '\\n')
  return joined(
    lines.map((line) => line && mapVerbatim(line, inOneLine)),
    '\n',
  )
}
