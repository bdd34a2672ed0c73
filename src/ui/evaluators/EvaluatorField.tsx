import { useEffect, type ReactElement, type ReactNode } from 'react'
import { useDrafts } from '../forms/drafts.ts'
import { SelectField } from '../forms/fields.tsx'
import { Form, useFormScope } from '../forms/Form.tsx'
import type { CheckedForm } from '../forms/use-checked-form.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { useDialog, useParameter } from '../navigation.ts'
import { useServer } from '../server/queries.ts'
import { useSetup } from '../start/RepositorySetup.tsx'
import type { Options } from '../start/use-start-form.ts'
import { EvaluatorDialog, evaluatorDraftKey } from './EvaluatorDialog.tsx'
import { useTrial } from './trial.tsx'

interface Chosen {
  repository: string
  evaluator_id: string
}

/** That of the run which is being started again, if it was typed in a terminal. */
function useTypedEvaluator(): Options['editable'][number] | undefined {
  const [from] = useParameter('from')
  return useServer('typedEvaluator', from === '' ? null : { id: from }).data ?? undefined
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
  const typed = useTypedEvaluator()
  return (
    <>
      <Form of={of}>{children}</Form>
      {(dialog === 'new-evaluator' || (dialog === 'edit-evaluator' && stored)) && (
        <EvaluatorDialog
          id={dialog === 'new-evaluator' ? undefined : stored?.id}
          editable={options.editable}
          template={options.editable.some(({ id }) => id === typed?.id) ? undefined : typed}
          repository={values.repository}
          onChoose={(id) => fields.setValue('evaluator_id', id)}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  )
}

export function EvaluatorField({ options }: { options: Options }): ReactElement {
  const { values, fields } = useFormScope().form
  const { repository, evaluator_id: id } = values as Chosen
  const own = useSetup(repository)?.evaluators ?? []
  const evaluators = [
    ...own,
    ...options.evaluators.filter((one) => !own.some((other) => other.id === one.id)),
  ]
  const first = evaluators[0]?.id
  useEffect(() => {
    if (id === '' && first !== undefined) fields.setValue('evaluator_id', first)
  }, [fields, id, first])
  const typed = useTypedEvaluator()
  const [, setDialog] = useDialog()
  const stored = own.some((one) => one.id === id) ? undefined : options.editable.find((one) => one.id === id)
  const trial = useTrial(repository, stored ?? id)
  const hasUnsaved = useDrafts(
    (drafts) => stored !== undefined && drafts[evaluatorDraftKey(id)] !== undefined,
  )
  const listed = evaluators.map((one): [string, string] => [
    one.id,
    `${one.id} · ${one.metricName} ${one.metricDirection === 'minimize' ? '↓' : '↑'}`,
  ])
  const isListed = evaluators.some((one) => one.id === id)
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
      <Notice tone="plain">
        {!isListed &&
          typed?.id === id &&
          t(
            'This evaluator was typed in a terminal. New evaluator has it filled in, for you to save.',
            '这个评估器是在终端中输入的。“新建评估器”中已填好它的内容，保存即可使用。',
          )}
      </Notice>
      {trial.outcome}
    </div>
  )
}
