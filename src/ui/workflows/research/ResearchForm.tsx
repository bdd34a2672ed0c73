import { useState, type ReactElement } from 'react'
import { EvaluatorField, FormWithEvaluator } from '../../evaluators/EvaluatorField.tsx'
import { LinesField, NumberField, Rows, SelectField, TextField } from '../../forms/fields.tsx'
import { linesOf, numberOf } from '../../forms/typed-values.ts'
import { t } from '../../language.ts'
import {
  BudgetFields,
  budgetsOf,
  noBudgets,
  RepositoryField,
  StartFooter,
  TimeoutField,
} from '../../start/common-fields.tsx'
import { choiceOf, ModelField, modelRow, type ModelChoice } from '../../start/ModelField.tsx'
import { rowsIn, useStartForm, type StartProps } from '../../start/use-start-form.ts'

const tagForNow = (): string => `run-${new Date().toLocaleString('sv-SE').replaceAll(/\D/g, '').slice(4)}`

export function ResearchForm(props: StartProps): ReactElement {
  const { options, given } = props
  const [tag] = useState(tagForNow)
  const defaults = {
    repository: options.workspaces[0] ?? '',
    objective: '',
    evaluator_id: options.evaluators[0]?.id ?? '',
    mutable_globs: '',
    run_tag: tag,
    max_experiments: String(options.attempts),
    parallel: '1',
    target: '',
    patience: '',
    ...noBudgets,
    constraints: '',
    timeout_ms: '',
    inherit_notes: 'true',
    models: (rowsIn<ModelChoice>(given.models) ?? []).map((choice) => modelRow(options, choice)),
  }
  const form = useStartForm('research', props, defaults, (values) => ({
    ...values,
    mutable_globs: linesOf(values.mutable_globs),
    max_experiments: numberOf(values.max_experiments, 'whole'),
    parallel: numberOf(values.parallel, 'whole'),
    target: numberOf(values.target, 'decimal'),
    patience: numberOf(values.patience, 'whole'),
    ...budgetsOf(values),
    constraints: linesOf(values.constraints),
    inherit_notes: values.inherit_notes === 'false' ? false : undefined,
    timeout_ms: numberOf(values.timeout_ms, 'whole'),
    models: values.models.length > 0 ? values.models.map(choiceOf) : undefined,
  }))

  return (
    <FormWithEvaluator of={form} options={options}>
      <h2>{t('New research', '新建研究')}</h2>
      <RepositoryField options={options} />
      <LinesField name="objective" label={t('Objective', '目标')} />
      <EvaluatorField options={options} />
      <div className="tr-columns">
        <LinesField
          code
          rows={1}
          name="mutable_globs"
          label={t('Files that may change', '允许修改的文件')}
          hint={t("One glob a line, from the repository's root.", '每行一个 glob，从仓库根目录算起。')}
        />
        <TextField
          code
          name="run_tag"
          label={t('Name', '名称')}
          hint={t('It also names the branch.', '同时用作分支名。')}
        />
      </div>
      <div className="tr-columns">
        <NumberField isOptional name="max_experiments" label={t('Attempts', '尝试次数')} />
        <NumberField isOptional name="parallel" label={t('At once', '并行数')} />
        <NumberField isOptional name="target" label={t('Target', '目标值')} />
        <NumberField isOptional name="patience" label={t('Patience', '连续无提升上限')} />
      </div>
      <BudgetFields />
      <div className="tr-columns">
        <LinesField
          rows={1}
          name="constraints"
          label={t('Advice for the agents', '给代理的建议')}
          hint={t('One piece a line. It is not enforced.', '每行一条，不会强制执行。')}
        />
        <TimeoutField />
      </div>
      <SelectField
        name="inherit_notes"
        label={t("The agents' notes", '代理的笔记')}
        options={[
          ['true', t("Start with those of this evaluator's last run", '沿用此评估器上一次运行的笔记')],
          ['false', t('Start with none', '不沿用')],
        ]}
      />
      <Rows
        name="models"
        legend={t('Models, in place of the default', '模型（代替默认模型）')}
        bounds={[0, 8]}
        fresh={modelRow(options, options.defaultRoute)}
        addLabel={t('Add a model', '添加模型')}
      >
        {(name, number) => <ModelField options={options} name={name} number={number} />}
      </Rows>
      <StartFooter />
    </FormWithEvaluator>
  )
}
