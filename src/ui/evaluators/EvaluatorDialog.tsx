import { useEffect, useState, type ReactElement } from 'react'
import type { Input } from '../../host/web/contract.ts'
import { Form, FormFooter } from '../forms/Form.tsx'
import { linesOf, numberOf } from '../forms/typed-values.ts'
import { useCheckedForm } from '../forms/use-checked-form.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Confirm, Dialog } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { stateOf, titleOf } from '../page/run.ts'
import { call } from '../server/api.ts'
import { refresh, useServer } from '../server/queries.ts'
import type { Options } from '../start/use-start-form.ts'
import { stateWords } from '../words.ts'
import { EvaluatorFields } from './EvaluatorFields.tsx'
import { useTrial } from './trial.tsx'

type Stored = Options['editable'][number]

interface DialogProps {
  /** Undefined for a new one. */
  id: string | undefined
  editable: Stored[]
  /** What a new one starts with. */
  template: Stored | undefined
  repository: string
  onChoose: (id: string) => void
  onClose: () => void
}

export const evaluatorDraftKey = (id = ''): string => `evaluator:${id}`

function valuesOf(stored: Stored | undefined) {
  return {
    id: stored?.id ?? '',
    command: stored?.command ?? '',
    metricParserVersion: stored?.metricParserVersion ?? 'auto-v1',
    metricName: stored?.metricName ?? '',
    metricDirection: stored?.metricDirection ?? 'minimize',
    cwd: stored?.cwd ?? '',
    metricPattern: stored?.metricPattern ?? '',
    metricFile: stored?.metricFile ?? '',
    metricPath: stored?.metricPath ?? '',
    evaluatorFiles: stored?.evaluatorFiles.join('\n') ?? '',
    gates: stored?.gates.join('\n') ?? '',
    atMost: stored?.atMost.join('\n') ?? '',
    atLeast: stored?.atLeast.join('\n') ?? '',
    holdoutCommand: stored?.holdoutCommand ?? '',
    holdoutFiles: stored?.holdoutFiles.join('\n') ?? '',
    slots: stored?.slots.join('\n') ?? '',
    screenCommand: stored?.screenCommand ?? '',
    maxEvaluations: String(stored?.maxEvaluations ?? ''),
  }
}
type Values = ReturnType<typeof valuesOf>

function registrationOf(values: Values): Input<'register'> {
  return {
    ...values,
    id: values.id.trim(),
    metricName: values.metricName.trim() || (values.metricParserVersion === 'wall-time-v1' ? 'ms' : ''),
    cwd: values.cwd.trim() || undefined,
    metricPattern: values.metricPattern || undefined,
    metricFile: values.metricFile.trim() || undefined,
    metricPath: values.metricPath.trim() || undefined,
    evaluatorFiles: linesOf(values.evaluatorFiles),
    gates: linesOf(values.gates),
    atMost: linesOf(values.atMost),
    atLeast: linesOf(values.atLeast),
    holdoutCommand: values.holdoutCommand.trim() || undefined,
    holdoutFiles: linesOf(values.holdoutFiles),
    slots: linesOf(values.slots),
    screenCommand: values.screenCommand.trim() || undefined,
    maxEvaluations: numberOf(values.maxEvaluations, 'whole'),
  }
}

export function EvaluatorDialog({
  id,
  editable,
  template,
  repository,
  onChoose,
  onClose,
}: DialogProps): ReactElement {
  // Once "Save and try" has saved a new evaluator, this edits it.
  const [tried, setTried] = useState<{ id: string }>()
  const stored = editable.find((one) => one.id === (tried?.id ?? id))
  async function save(values: Values): Promise<string> {
    const savedId = await call('register', registrationOf(values))
    onChoose(savedId)
    return savedId
  }
  const form = useCheckedForm({
    draftKey: evaluatorDraftKey(stored?.id),
    defaults: valuesOf(stored ?? template),
    check: (values, signal) =>
      call('evaluatorProblems', { form: registrationOf(values), ownId: stored?.id }, signal),
    submit: save,
    onDone: onClose,
  })
  const trial = useTrial(repository, form.hasDraft && form.values)
  async function saveAndTry(values: Values): Promise<void> {
    const savedId = await save(values)
    await refresh()
    form.clearDraft()
    setTried({ id: savedId })
  }
  useEffect(() => tried && trial.run(tried.id), [tried])
  async function remove(removed: string): Promise<void> {
    await call('unregister', { id: removed })
    form.clearDraft()
    onClose()
    onChoose('')
  }

  const title = stored ? t('Edit the evaluator', '编辑评估器') : t('New evaluator', '新建评估器')
  return (
    <Dialog look="question" label={title} onClose={onClose}>
      <Form of={form}>
        <h2>{title}</h2>
        <EvaluatorFields
          isStored={stored !== undefined}
          isTimed={form.values.metricParserVersion === 'wall-time-v1'}
        />
        {stored && <NeededBy id={stored.id} />}
        {trial.outcome}
        <FormFooter verb={t('Save', '保存')}>
          <Button whyNot={trial.whyNot} onClick={() => form.send(saveAndTry)}>
            {t('Save and try', '保存并试运行')}
          </Button>
          <Button look="ghost" onClick={onClose}>
            {t('Back', '返回')}
          </Button>
        </FormFooter>
      </Form>
      {stored && (
        <Confirm
          look="ghost"
          label={t('Delete', '删除')}
          question={t(`Delete the evaluator "${stored.id}"?`, `删除评估器“${stored.id}”？`)}
          verb={t('Delete', '删除')}
          onConfirm={() => remove(stored.id)}
        >
          <code>{stored.command}</code>
          <NeededBy id={stored.id} />
        </Confirm>
      )}
    </Dialog>
  )
}

function NeededBy({ id }: { id: string }): ReactElement {
  const { data: runs = [] } = useServer('evaluatorUsers', { id })
  const warning = t(
    'These runs need this evaluator as it is. If it is changed or deleted, they cannot resume:',
    '以下运行需要此评估器保持原样。修改或删除后，它们将无法继续：',
  )
  const lines = runs.map((run) => `${titleOf(run)} · ${stateWords(stateOf(run)).text}`)
  return <Notice tone="warn">{runs.length > 0 && [warning, ...lines].join('\n')}</Notice>
}
