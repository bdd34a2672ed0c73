import { useState, type ReactElement } from 'react'
import { call } from '../../api.ts'
import { EvaluatorField } from '../../evaluators/EvaluatorField.tsx'
import { Field, Lines, linesOf, numberOf, Text } from '../../kit/fields.tsx'
import { Rows } from '../../kit/Rows.tsx'
import { t } from '../../language.ts'
import {
  BudgetFields,
  budgetsOf,
  noBudgets,
  RepositoryField,
  StartForm,
  useFields,
  useProblems,
  type FormProps,
} from '../../page/form-parts.tsx'
import { ModelPicker, type Choice } from '../../page/ModelPicker.tsx'

const tagForNow = (): string => `run-${new Date().toLocaleString('sv-SE').replaceAll(/\D/g, '').slice(4)}`

export function ResearchForm({ options, draft }: FormProps): ReactElement {
  const defaults = {
    repository: options.workspaces[0] ?? '',
    objective: '',
    evaluator_id: options.evaluators[0]?.id ?? '',
    mutable_globs: '',
    run_tag: tagForNow(),
    max_experiments: String(options.attempts),
    parallel: '1',
    target: '',
    patience: '',
    ...noBudgets,
  }
  const [values, bind] = useFields(defaults, draft)
  const [models, setModels] = useState<Choice[]>([])
  const { repository, objective, evaluator_id, run_tag } = values
  const numbers = [
    ['max_experiments', t('Attempts', '尝试次数')],
    ['parallel', t('At once', '并行数')],
    ['target', t('Target', '目标值')],
    ['patience', t('Patience', '连续无提升上限')],
  ] as const
  const request = {
    repository,
    objective,
    evaluator_id,
    run_tag,
    mutable_globs: linesOf(values.mutable_globs),
    models: models.length > 0 ? models : undefined,
    ...Object.fromEntries(numbers.map(([name]) => [name, numberOf(values[name])])),
    ...budgetsOf(values),
  }
  const { isValid, about } = useProblems('research', request)

  return (
    <StartForm
      title={t('New research', '新建研究')}
      isValid={isValid}
      start={() => call('start', { kind: 'research', request })}
    >
      <RepositoryField options={options} problem={about('repository', repository)} {...bind('repository')} />
      <Field label={t('Objective', '目标')}>
        <Lines {...bind('objective')} />
      </Field>
      <EvaluatorField options={options} repository={repository} {...bind('evaluator_id')} />
      <div className="tr-columns">
        <Field
          label={t('Files that may change', '允许修改的文件')}
          hint={t("One glob a line, from the repository's root.", '每行一个 glob，从仓库根目录算起。')}
          problem={about('mutable_globs', values.mutable_globs)}
        >
          <Lines code rows={1} {...bind('mutable_globs')} />
        </Field>
        <Field label={t('Name', '名称')} hint={t('It also names the branch.', '同时用作分支名。')}>
          <Text code {...bind('run_tag')} />
        </Field>
      </div>
      <div className="tr-columns">
        {numbers.map(([name, label]) => (
          <Field key={name} label={label} problem={about(name, values[name])}>
            <Text inputMode="decimal" placeholder={t('Optional', '可选')} {...bind(name)} />
          </Field>
        ))}
      </div>
      <BudgetFields bind={bind} about={about} />
      <Rows
        legend={t('Models, in place of the default', '模型（代替默认模型）')}
        rows={models}
        onChange={setModels}
        bounds={[0, 8]}
        fresh={options.defaultRoute}
        addLabel={t('Add a model', '添加模型')}
      >
        {(choice, change, index) => (
          <ModelPicker options={options} choice={choice} onChange={change} number={index + 1} />
        )}
      </Rows>
    </StartForm>
  )
}
