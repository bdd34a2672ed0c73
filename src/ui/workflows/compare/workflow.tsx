import { DiffViewer } from '../../diff/DiffViewer.tsx'
import { t } from '../../language.ts'
import { stateWords } from '../../words.ts'
import type { WorkflowViews } from '../contract.ts'
import { CompareForm } from './CompareForm.tsx'
import { CompareView, type Comparison } from './CompareView.tsx'

export const compare: WorkflowViews<Comparison> = {
  words: () => ({
    kind: t('compare', '对比'),
    title: t('Comparison', '对比'),
    newRun: t('New comparison', '新建对比'),
    welcome: {
      title: t('Check a branch', '检验一个分支'),
      text: t(
        'Is your branch really faster? Troupe measures it and its base side by side, with no model.',
        '你的分支真的更快吗？Troupe 会交替测量它和基线，无需模型。',
      ),
      action: t('Compare commits', '对比提交'),
    },
  }),
  toolName: 'compare',
  dataFormats: [],
  outcome: (verdict) => stateWords(verdict).text,
  conclusion: ({ comparison }) => comparison?.reason,
  Form: CompareForm,
  Overview: CompareView,
  Changes: ({ run }) => <DiffViewer sides={[{ choice: { id: run.id } }]} />,
}
