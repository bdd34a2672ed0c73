import type { Provenance } from '../../../actors/runs/provenance.ts'
import type { ResearchDetails } from '../../../actors/workflows/research/details.ts'
import { count, figure } from '../../../machines/base/amounts.ts'
import type { InEnglish } from '../../../machines/base/message.ts'
import { escaped, tableSection } from '../../render/markdown.ts'
import { withoutSecrets } from '../../render/provenance.ts'
import { finalRunSections } from '../../render/verification.ts'
import { noteKindWords, noteSource, verdictLines } from './text.ts'

export function researchSections(run: InEnglish<ResearchDetails>, provenance: Provenance): string[] {
  const { attempts, noisy, evaluator, measurements } = run
  // The person's own branch is named under Method.
  const { branch, branchNote } = provenance.branch ? { branch: null, branchNote: null } : run
  const kept = run.kept.flatMap((number) => attempts.filter((attempt) => attempt.number === number))
  const others = attempts.filter(({ outcome }) => outcome !== 'kept')
  const value = (number: number | null): string => (number === null ? '' : figure(number))
  const [figures, verdict, ...onHoldout] = verdictLines(run)
  return [
    ...(verdict === undefined ? [] : [`**${verdict}**`]),
    escaped(figures ?? 'The baseline has not been measured.'),
    ...onHoldout.map((line) => escaped(line)),
    `The evaluator ${escaped(withoutSecrets(evaluator))} ran ${count(measurements, 'time')}${noisy ? ', and is noisy' : ''}.${branch === null ? '' : ` The changes are on the branch ${escaped(branch)}.`}`,
    ...(branchNote === null ? [] : [escaped(branchNote)]),
    ...finalRunSections(run.verification, 'Best'),
    ...tableSection(
      'Kept',
      ['Attempt', 'Value', 'Gain', 'Model', 'Hypothesis'],
      kept.map((one) => [
        one.keptByHand ? `${one.number}, kept by hand` : String(one.number),
        value(one.metric),
        value(one.gain),
        escaped(one.model ?? ''),
        escaped(one.hypothesis, 2000),
      ]),
    ),
    ...tableSection(
      'Not kept',
      ['Attempt', 'Outcome', 'Value', 'Hypothesis', 'Why'],
      others.map((one) => [
        String(one.number),
        one.outcome,
        value(one.metric),
        escaped(one.hypothesis, 200),
        escaped(one.reason),
      ]),
    ),
    ...tableSection(
      "The proposers' notes",
      ['Kind', 'Note', 'From'],
      run.proposerNotes.map((note) => [noteKindWords[note.kind], escaped(note.text, 400), noteSource(note)]),
    ),
  ]
}
