import type { RunReport } from '../../actors/runs/catalog.ts'
import type { Provenance } from '../../actors/runs/provenance.ts'
import { loadHostWorkflow } from '../workflows/table.ts'
import { escaped } from './markdown.ts'
import { changeSections, methodSections, withoutSecrets } from './provenance.ts'
import { spendText } from './report.ts'

/** GitHub refuses a body of over 65,536. */
const pullRequestChars = 64_000

/** For a pull request. */
export async function markdownReport(report: RunReport, provenance: Provenance = {}): Promise<string> {
  const workflow = await loadHostWorkflow(report.kind)
  const end = [
    ...changeSections(provenance),
    ...methodSections(provenance, workflow.comparedCommits?.(report, provenance)),
    '## Spend',
    `${spendText(report)}. Run ${report.id} is ${report.status}. ${escaped(report.reason ?? '')}`.trimEnd(),
  ].join('\n\n')
  const start = [
    `# ${escaped(withoutSecrets(report.objective), 200)}`,
    ...workflow.markdown(report, provenance),
  ].join('\n\n')
  const room = pullRequestChars - end.length
  if (start.length <= room) return `${start}\n\n${end}`
  const kept = start.slice(0, start.lastIndexOf('\n', room)).trimEnd()
  return `${kept}\n\nThe rest is left out, to fit a pull request. \`troupe show ${report.id}\` has it all.\n\n${end}`
}
