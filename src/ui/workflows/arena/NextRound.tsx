import type { ReactElement } from 'react'
import type { Input } from '../../../host/web/contract.ts'
import { LinesField, SelectField } from '../../forms/fields.tsx'
import { Form, FormFooter } from '../../forms/Form.tsx'
import { useCheckedForm } from '../../forms/use-checked-form.ts'
import { Button } from '../../kit/Button.tsx'
import { Dialog } from '../../kit/Dialog.tsx'
import { t } from '../../language.ts'
import { useDialog } from '../../navigation.ts'
import { titleOf } from '../../page/run.ts'
import { call } from '../../server/api.ts'
import { BudgetFields, budgetsOf, noBudgets } from '../../start/common-fields.tsx'
import type { Match } from './match.ts'

export function NextRound({ match }: { match: Match }): ReactElement {
  const [dialog, setDialog] = useDialog()
  return (
    <>
      <Button small onClick={() => setDialog('extend')}>
        {t('Another round', '再来一轮')}
      </Button>
      {dialog === 'extend' && <RoundDialog match={match} onClose={() => setDialog(undefined)} />}
    </>
  )
}

function RoundDialog({ match, onClose }: { match: Match; onClose: () => void }): ReactElement {
  const defaults = { text: '', from: '', ...noBudgets }
  const extensionOf = (values: typeof defaults): Input<'extend'> => ({
    id: match.id,
    text: values.text,
    from: values.from || undefined,
    ...budgetsOf(values),
  })
  const form = useCheckedForm({
    draftKey: `extend:${match.id}`,
    defaults,
    check: (values, signal) => call('extensionProblems', extensionOf(values), signal),
    submit: (values) => call('extend', extensionOf(values)),
    onDone: onClose,
  })
  const title = t(`Another round of "${titleOf(match)}"`, `为“${titleOf(match)}”再来一轮`)
  const results = match.contestants
    .filter(({ files, setAside }) => files.length + setAside.length > 0)
    .map(({ id, model }): [string, string] => [
      id,
      t(`All from the result of ${id} (${model})`, `都从 ${id}（${model}）的结果开始`),
    ])
  return (
    <Dialog look="question" label={title} onClose={onClose}>
      <Form of={form}>
        <h2>{title}</h2>
        <LinesField name="text" label={t('What to do next', '接下来做什么')} rows={3} />
        <SelectField
          name="from"
          label={t('Where they start', '起点')}
          options={[['', t('Each from its own work', '各自从自己的改动继续')], ...results]}
        />
        <BudgetFields />
        <FormFooter
          verb={t('Start the round', '开始本轮')}
          hint={t('A budget is a new total for the whole run.', '预算指整次运行的新总额。')}
        >
          <Button look="ghost" onClick={onClose}>
            {t('Back', '返回')}
          </Button>
        </FormFooter>
      </Form>
    </Dialog>
  )
}
