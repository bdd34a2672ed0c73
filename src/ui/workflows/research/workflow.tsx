import { DiffViewer } from '../../diff/DiffViewer.tsx'
import { t } from '../../language.ts'
import { Apply } from '../../page/Apply.tsx'
import { Branch } from '../../page/Branch.tsx'
import { isFinal } from '../../page/run.ts'
import type { WorkflowViews } from '../contract.ts'
import type { Research } from './research.ts'
import { ResearchForm } from './ResearchForm.tsx'
import { ResearchView } from './ResearchView.tsx'
import { Extend, needsRoom } from './steering.tsx'

export const research: WorkflowViews<Research> = {
  words: () => ({
    kind: t('research', '研究'),
    title: t('Research', '研究'),
    newRun: t('New research', '新建研究'),
    welcome: {
      title: t('Improve a number', '优化一个指标'),
      text: t(
        'An agent edits, Troupe measures, and only real gains stay. It needs a command that prints the number, or one to time.',
        '代理修改代码，Troupe 负责测量，只保留真实的提升。需要一条输出指标的命令，或一条可计时的命令。',
      ),
      action: t('Start research', '开始研究'),
    },
  }),
  toolName: 'autoresearch',
  dataFormats: ['tsv', 'json'],
  Form: ResearchForm,
  Overview: ResearchView,
  Changes: ({ run }) => <DiffViewer key={run.bestCommit} sides={[{ choice: { id: run.id } }]} />,
  Actions: ({ run }) => (
    <>
      {(isFinal(run) || needsRoom(run)) && run.baseline !== null && <Extend run={run} />}
      {run.kept.length > 0 && <Branch run={run} />}
      {run.kept.length > 0 && run.bestCommit !== null && (
        <Apply
          run={run}
          best={{ attempt: run.kept.at(-1) ?? 0, commit: run.bestCommit }}
          isBest={run.verdict === 'improved'}
        />
      )}
    </>
  ),
}
