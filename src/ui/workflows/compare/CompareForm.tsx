import type { ReactElement } from 'react'
import { call } from '../../api.ts'
import { EvaluatorField } from '../../evaluators/EvaluatorField.tsx'
import { Field, numberOf, Text } from '../../kit/fields.tsx'
import { t } from '../../language.ts'
import { RepositoryField, StartForm, useFields, useProblems, type FormProps } from '../../page/form-parts.tsx'

export function CompareForm({ options, draft }: FormProps): ReactElement {
  const defaults = {
    repository: options.workspaces[0] ?? '',
    evaluator_id: options.evaluators[0]?.id ?? '',
    base: '',
    candidate: '',
    max_minutes: '',
  }
  const [values, bind] = useFields(defaults, draft)
  const { repository, evaluator_id, base } = values
  const request = {
    repository,
    evaluator_id,
    base,
    candidate: values.candidate.trim() || undefined,
    max_minutes: numberOf(values.max_minutes),
  }
  const { isValid, about } = useProblems('compare', request)

  return (
    <StartForm
      title={t('New comparison', '新建对比')}
      hint={t('It uses no model, and changes none of your files.', '不使用模型，也不会改动你的文件。')}
      isValid={isValid}
      start={() => call('start', { kind: 'compare', request })}
    >
      <RepositoryField options={options} problem={about('repository', repository)} {...bind('repository')} />
      <EvaluatorField options={options} repository={repository} {...bind('evaluator_id')} />
      <div className="tr-columns">
        <Field
          label={t('Base', '基线')}
          hint={t('A branch, a tag or a commit, such as main.', '分支、标签或提交，例如 main。')}
        >
          <Text code {...bind('base')} />
        </Field>
        <Field
          label={t('Candidate', '候选')}
          hint={t('Leave it empty for your working tree.', '留空则使用你的工作区。')}
        >
          <Text code placeholder={t('Optional', '可选')} {...bind('candidate')} />
        </Field>
        <Field
          label={t('Budget in minutes', '预算（分钟）')}
          problem={about('max_minutes', values.max_minutes)}
        >
          <Text inputMode="decimal" placeholder={t('Optional', '可选')} {...bind('max_minutes')} />
        </Field>
      </div>
    </StartForm>
  )
}
