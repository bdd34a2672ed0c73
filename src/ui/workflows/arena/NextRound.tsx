import type { ReactElement } from 'react'
import { LinesField, SelectField } from '../../forms/fields.tsx'
import { t } from '../../language.ts'
import { Extension } from '../../page/Extension.tsx'
import { titleOf } from '../../page/run.ts'
import { BudgetFields, budgetsOf, noBudgets } from '../../start/common-fields.tsx'
import type { Match } from './match.ts'

export function NextRound({ match }: { match: Match }): ReactElement {
  const results = match.contestants
    .filter(({ files, setAside }) => files.length + setAside.length > 0)
    .map(({ id, model }): [string, string] => [
      id,
      t(`All from the result of ${id} (${model})`, `都从 ${id}（${model}）的结果开始`),
    ])
  return (
    <Extension
      id={match.id}
      words={{
        label: t('Another round', '再来一轮'),
        title: t(`Another round of "${titleOf(match)}"`, `为“${titleOf(match)}”再来一轮`),
        verb: t('Start the round', '开始本轮'),
      }}
      defaults={{ text: '', from: '', ...noBudgets }}
      extensionOf={(values) => ({ text: values.text, from: values.from || undefined, ...budgetsOf(values) })}
    >
      <LinesField name="text" label={t('What to do next', '接下来做什么')} rows={3} />
      <SelectField
        name="from"
        label={t('Where they start', '起点')}
        options={[['', t('Each from its own work', '各自从自己的改动继续')], ...results]}
      />
      <BudgetFields />
    </Extension>
  )
}
