import { oneLine } from '../../actors/base/text.ts'
import type { Lesson } from '../../actors/store/lessons.ts'
import type { ModelWeight } from '../../actors/turn/ledger.ts'
import type { InEnglish } from '../../machines/base/message.ts'
import { table } from './format.ts'

interface Page {
  workspace: string
  weights: ModelWeight[]
  lessons: InEnglish<Lesson>[]
}

const latestLessons = 20

export function ledgerText(pages: Page[], command: string): string {
  const shown = pages.filter(({ lessons }) => lessons.length > 0)
  if (shown.length === 0)
    return 'Nothing has been learned yet. Lessons come from reports by reviewers, advisors and children, and from thumbs.'
  const isAwaited = shown.some(({ lessons }) => lessons.some(({ state }) => state === 'proposed'))
  const hint = `\`${command} ledger approve <id>…\` applies a proposal, and \`${command} ledger reject <id>…\` drops it.`
  return [...shown.map(pageText), ...(isAwaited ? [hint] : [])].join('\n\n')
}

export function weightsTable(weights: ModelWeight[]): string {
  return table(
    ['ROLE', 'MODEL', 'WEIGHT', 'LESSONS APPLIED'],
    weights.map(({ role, model, weight, applied }) => [role, model, weight.toFixed(2), String(applied)]),
  )
}

function pageText({ workspace, weights, lessons }: Page): string {
  const listed = lessons.filter(
    ({ state }, index) => state === 'proposed' || index >= lessons.length - latestLessons,
  )
  const rows = listed.map(({ id, state, role, model, quality, why }) => [
    String(id),
    state,
    role,
    model,
    quality?.toFixed(2) ?? '',
    oneLine(why, 80),
  ])
  return [
    workspace,
    weightsTable(weights),
    table(['LESSON', 'STATE', 'ROLE', 'MODEL', 'QUALITY', 'WHY'], rows),
  ].join('\n\n')
}
