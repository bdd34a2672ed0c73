import type { ReactElement } from 'react'
import { EvaluatorField, FormWithEvaluator } from '../../evaluators/EvaluatorField.tsx'
import { TextField } from '../../forms/fields.tsx'
import { numberOf } from '../../forms/typed-values.ts'
import { t } from '../../language.ts'
import { MinutesField, RepositoryField, StartFooter, TimeoutField } from '../../start/common-fields.tsx'
import { useStartForm, type StartProps } from '../../start/use-start-form.ts'

export function CompareForm(props: StartProps): ReactElement {
  const { options } = props
  const defaults = {
    repository: options.workspaces[0] ?? '',
    evaluator_id: options.evaluators[0]?.id ?? '',
    base: '',
    candidate: '',
    max_minutes: '',
    timeout_ms: '',
  }
  const form = useStartForm('compare', props, defaults, (values) => ({
    ...values,
    candidate: values.candidate.trim() || undefined,
    max_minutes: numberOf(values.max_minutes, 'decimal'),
    timeout_ms: numberOf(values.timeout_ms, 'whole'),
  }))

  return (
    <FormWithEvaluator of={form} options={options}>
      <h2>{t('New comparison', '新建对比')}</h2>
      <RepositoryField options={options} />
      <EvaluatorField options={options} />
      <div className="tr-columns">
        <TextField
          code
          name="base"
          label={t('Base', '基线')}
          hint={t('A branch, a tag or a commit, such as main.', '分支、标签或提交，例如 main。')}
        />
        <TextField
          code
          name="candidate"
          label={t('Candidate', '候选')}
          hint={t('Leave it empty for your working tree.', '留空则使用你的工作区。')}
          placeholder={t('Optional', '可选')}
        />
      </div>
      <div className="tr-columns">
        <MinutesField />
        <TimeoutField />
      </div>
      <StartFooter
        hint={t('It uses no model, and changes none of your files.', '不使用模型，也不会改动你的文件。')}
      />
    </FormWithEvaluator>
  )
}
