import { useState, type ReactElement } from 'react'
import { call } from '../../api.ts'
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

export function MatchForm({ options, draft }: FormProps): ReactElement {
  const { provider, model } = options.defaultRoute
  const rival = options.routes.find((route) => route.model !== model) ?? options.defaultRoute
  const [values, bind] = useFields(
    { repository: options.workspaces[0] ?? '', objective: '', protected_globs: '', ...noBudgets },
    draft,
  )
  const [contestants, setContestants] = useState<Choice[]>(
    options.contestants?.map((one) => ({ provider, ...one })) ?? [
      { provider, model },
      { provider: rival.provider, model: rival.model },
    ],
  )
  const [checks, setChecks] = useState(
    (options.checks ?? [{ command: '', weight: 1 }]).map(({ command, weight }) => ({
      command,
      weight: String(weight),
    })),
  )
  const request = {
    repository: values.repository,
    objective: values.objective,
    contestants,
    checks: checks.map(({ command, weight }) => ({ command, weight: numberOf(weight) })),
    protected_globs: linesOf(values.protected_globs),
    ...budgetsOf(values),
  }
  const { isValid, about } = useProblems('arena', request)

  return (
    <StartForm
      title={t('New match', '新建比赛')}
      isValid={isValid}
      start={() => call('start', { kind: 'arena', request })}
    >
      <RepositoryField
        options={options}
        problem={about('repository', values.repository)}
        {...bind('repository')}
      />
      <Field label={t('Task', '任务')}>
        <Lines rows={3} {...bind('objective')} />
      </Field>
      <Rows
        legend={t('Contestants', '参赛者')}
        rows={contestants}
        onChange={setContestants}
        bounds={[2, 8]}
        fresh={{ provider, model }}
        addLabel={t('Add a contestant', '添加参赛者')}
      >
        {(choice, change, index) => (
          <ModelPicker options={options} choice={choice} onChange={change} number={index + 1} />
        )}
      </Rows>
      <Rows
        legend={t('Checks and their weights', '检查及其权重')}
        rows={checks}
        onChange={setChecks}
        bounds={[1, 50]}
        fresh={{ command: '', weight: '1' }}
        addLabel={t('Add a check', '添加检查')}
      >
        {(check, change, index) => (
          <>
            <div className="tr-field">
              <Text
                code
                aria-label={`${t('Check', '检查')} ${index + 1}`}
                placeholder="npm test"
                value={check.command}
                onChange={(command) => change({ ...check, command })}
              />
              <small data-tone="bad">
                {about(`checks.${index}.command`, check.command) ??
                  about(`checks.${index}.weight`, check.weight)}
              </small>
            </div>
            <Text
              aria-label={`${t('Weight', '权重')} ${index + 1}`}
              size={3}
              inputMode="decimal"
              value={check.weight}
              onChange={(weight) => change({ ...check, weight })}
            />
          </>
        )}
      </Rows>
      <Field
        label={t('More protected files', '其他受保护的文件')}
        hint={t(
          'One glob a line. Edits to the usual test files are set aside anyway.',
          '每行一个 glob。对常见测试文件的修改总会被搁置。',
        )}
        problem={about('protected_globs', values.protected_globs)}
      >
        <Lines code rows={1} {...bind('protected_globs')} />
      </Field>
      <BudgetFields bind={bind} about={about} />
    </StartForm>
  )
}
