import { useEffect, type ReactElement } from 'react'
import { LinesField, NumberField, Rows, TextField } from '../../forms/fields.tsx'
import { Form } from '../../forms/Form.tsx'
import { linesOf, numberOf } from '../../forms/typed-values.ts'
import { t } from '../../language.ts'
import {
  BudgetFields,
  budgetsOf,
  noBudgets,
  RepositoryField,
  StartFooter,
} from '../../start/common-fields.tsx'
import { choiceOf, ModelField, modelRow, type ModelChoice } from '../../start/ModelField.tsx'
import { useSetup } from '../../start/RepositorySetup.tsx'
import { rowsIn, useStartForm, type StartProps } from '../../start/use-start-form.ts'
import { Standings } from './Standings.tsx'

type Check = NonNullable<StartProps['options']['checks']>[number]
type CheckRow = Record<keyof Check, string>

const checkRow = ({ command, weight }: Check): CheckRow => ({ command, weight: String(weight) })

export function MatchForm(props: StartProps): ReactElement {
  const { options, given } = props
  const { provider, model } = options.defaultRoute
  const rival = options.routes.find((route) => route.model !== model) ?? options.defaultRoute
  const contestants = rowsIn<ModelChoice>(given.contestants) ??
    options.contestants ?? [
      { provider, model },
      { provider: rival.provider, model: rival.model },
    ]
  const usual = options.checks ?? [{ command: '', weight: 1 }]
  const defaults = {
    repository: options.workspaces[0] ?? '',
    objective: '',
    contestants: contestants.map((choice) => modelRow(options, choice)),
    checks: (rowsIn<Check>(given.checks) ?? usual).map(checkRow),
    protected_globs: '',
    hidden_files: '',
    judge:
      rowsIn<ModelChoice>(
        given.judge ? [typeof given.judge === 'string' ? { model: given.judge } : given.judge] : [],
      )?.map((choice) => modelRow(options, choice)) ?? [],
    ...noBudgets,
  }
  const form = useStartForm('arena', props, defaults, (values) => ({
    repository: values.repository,
    objective: values.objective,
    contestants: values.contestants.map(choiceOf),
    checks: values.checks.map(({ command, weight }) => ({ command, weight: numberOf(weight, 'decimal') })),
    protected_globs: linesOf(values.protected_globs),
    hidden_files: linesOf(values.hidden_files),
    judge: values.judge.map(choiceOf)[0],
    ...budgetsOf(values),
  }))

  const ownChecks = JSON.stringify(useSetup(form.values.repository)?.checks?.map(checkRow))
  useEffect(() => {
    const isUntouched =
      JSON.stringify(form.fields.getValues('checks')) === JSON.stringify(usual.map(checkRow))
    if (ownChecks && isUntouched && given.checks === undefined)
      form.fields.setValue('checks', JSON.parse(ownChecks) as CheckRow[])
  }, [ownChecks])

  return (
    <Form of={form}>
      <h2>{t('New match', '新建比赛')}</h2>
      <RepositoryField options={options} />
      <LinesField name="objective" label={t('Task', '任务')} rows={3} />
      <Rows
        name="contestants"
        legend={t('Contestants', '参赛者')}
        bounds={[2, 8]}
        fresh={modelRow(options, { provider, model })}
        addLabel={t('Add a contestant', '添加参赛者')}
      >
        {(name, number) => <ModelField options={options} name={name} number={number} />}
      </Rows>
      <Standings repository={form.values.repository} />
      <Rows
        name="checks"
        legend={t('Checks and their weights', '检查及其权重')}
        bounds={[1, 50]}
        fresh={{ command: '', weight: '1' }}
        addLabel={t('Add a check', '添加检查')}
      >
        {(name, number) => (
          <>
            <TextField
              isBare
              code
              name={`${name}.command`}
              label={`${t('Check', '检查')} ${number}`}
              placeholder="npm test"
            />
            <div className="tr-short">
              <NumberField isBare name={`${name}.weight`} label={`${t('Weight', '权重')} ${number}`} />
            </div>
          </>
        )}
      </Rows>
      <LinesField
        code
        rows={1}
        name="protected_globs"
        label={t('More protected files', '其他受保护的文件')}
        hint={t(
          'One glob a line. Edits to the usual test files are set aside anyway.',
          '每行一个 glob。对常见测试文件的修改总会被搁置。',
        )}
      />
      <LinesField
        code
        rows={1}
        name="hidden_files"
        label={t('Hidden tests', '隐藏测试')}
        hint={t(
          'One file or folder a line. No contestant sees them, and the final checks run with them.',
          '每行一个文件或文件夹。参赛者看不到它们，最终检查会包含它们。',
        )}
      />
      <Rows
        name="judge"
        legend={t('A judge, for a tie', '平局时的评审')}
        bounds={[0, 1]}
        fresh={modelRow(options, { provider, model })}
        addLabel={t('Add a judge', '添加评审')}
      >
        {(name) => <ModelField options={options} name={name} number={t('(judge)', '（评审）')} />}
      </Rows>
      <BudgetFields />
      <StartFooter />
    </Form>
  )
}
