import type { ReactElement, ReactNode } from 'react'
import { useDrafts } from '../forms/drafts.ts'
import { SelectField } from '../forms/fields.tsx'
import { Form, useFormScope } from '../forms/Form.tsx'
import type { CheckedForm } from '../forms/use-checked-form.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { useDialog } from '../navigation.ts'
import type { Options } from '../start/use-start-form.ts'
import { EvaluatorDialog, evaluatorDraftKey } from './EvaluatorDialog.tsx'
import { useTrial } from './trial.tsx'

interface Chosen {
  repository: string
  evaluator_id: string
}

/** A form that has an `EvaluatorField`. The evaluator's dialog is outside it, so that Enter there cannot start a run. */
export function FormWithEvaluator<Values extends Chosen>({
  of,
  options,
  children,
}: {
  of: CheckedForm<Values>
  options: Options
  children: ReactNode
}): ReactElement {
  const [dialog, setDialog] = useDialog()
  const { values, fields } = of as unknown as CheckedForm<Chosen>
  const stored = options.editable.find(({ id }) => id === values.evaluator_id)
  return (
    <>
      <Form of={of}>{children}</Form>
      {(dialog === 'new-evaluator' || (dialog === 'edit-evaluator' && stored)) && (
        <EvaluatorDialog
          id={dialog === 'new-evaluator' ? undefined : stored?.id}
          editable={options.editable}
          repository={values.repository}
          onChoose={(id) => fields.setValue('evaluator_id', id)}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  )
}

export function EvaluatorField({ options }: { options: Options }): ReactElement {
  const { repository, evaluator_id: id } = useFormScope().form.values as Chosen
  const [, setDialog] = useDialog()
  const stored = options.editable.find((one) => one.id === id)
  const trial = useTrial(repository, stored ?? id)
  const hasUnsaved = useDrafts(
    (drafts) => stored !== undefined && drafts[evaluatorDraftKey(id)] !== undefined,
  )
  const listed = options.evaluators.map((one): [string, string] => [
    one.id,
    `${one.id} · ${one.metricName} ${one.metricDirection === 'minimize' ? '↓' : '↑'}`,
  ])
  const isListed = options.evaluators.some((one) => one.id === id)
  return (
    <div className="tr-stack">
      <SelectField
        name="evaluator_id"
        label={t('Evaluator', '评估器')}
        options={isListed ? listed : [[id, id || t('None is chosen', '尚未选择')], ...listed]}
      />
      <div className="tr-row tr-wrap">
        <Button
          small
          whyNot={isListed ? trial.whyNot : t('Choose an evaluator first.', '请先选择评估器。')}
          onClick={() => trial.run(id)}
        >
          {t('Try it', '试运行')}
        </Button>
        {stored && (
          <Button small onClick={() => setDialog('edit-evaluator')}>
            {t('Edit', '编辑')}
          </Button>
        )}
        <Button small onClick={() => setDialog('new-evaluator')}>
          {t('New evaluator', '新建评估器')}
        </Button>
      </div>
      <Notice tone="warn">
        {hasUnsaved &&
          t(
            'Your edit of this evaluator is not saved, so it is not used.',
            '你对此评估器的修改尚未保存，因此不会生效。',
          )}
      </Notice>
      {trial.outcome}
    </div>
  )
}
