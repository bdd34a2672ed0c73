import { useEffect, useState, type ReactElement } from 'react'
import type { Input } from '../../host/web/contract.ts'
import { LinesField, SelectField, TextField } from '../forms/fields.tsx'
import { Form, FormFooter } from '../forms/Form.tsx'
import { linesOf } from '../forms/typed-values.ts'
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

function EvaluatorFields({ isStored, isTimed }: { isStored: boolean; isTimed: boolean }): ReactElement {
  const parsers: [string, string][] = [
    ['auto-v1', t('Its name, anywhere in the output', '输出中任意位置的指标名')],
    ['final-line-json-v1', t('JSON on its last line', '最后一行的 JSON')],
    ['metric-lines-v1', t('A "name: value" or METRIC line', '“name: value”或 METRIC 行')],
    ['wall-time-v1', t("The command's own time", '命令自身的耗时')],
  ]
  const directions: [string, string][] = [
    ['minimize', t('Lower is better', '越低越好')],
    ['maximize', t('Higher is better', '越高越好')],
  ]
  return (
    <>
      <TextField code name="id" label="ID" readOnly={isStored} />
      <TextField
        code
        name="command"
        label={t('Command', '命令')}
        hint={t("It runs in dsh's sandbox, with no shell.", '在 dsh 的沙箱中运行，不经过 shell。')}
        placeholder="node bench.mjs"
      />
      <SelectField
        name="metricParserVersion"
        label={t('The metric comes from', '指标来源')}
        options={parsers}
      />
      <div className="tr-columns">
        <TextField code name="metricName" label={t('Metric', '指标名')} placeholder={isTimed ? 'ms' : ''} />
        <SelectField name="metricDirection" label={t('Direction', '方向')} options={directions} />
      </div>
      <div className="tr-columns">
        <TextField
          placeholder={t('Optional', '可选')}
          code
          name="metricPattern"
          label={t('Pattern for the value', '数值的匹配模式')}
        />
        <TextField
          placeholder={t('Optional', '可选')}
          code
          name="cwd"
          label={t('Folder to run in', '运行目录')}
        />
      </div>
      <div className="tr-columns">
        <TextField
          placeholder={t('Optional', '可选')}
          code
          name="metricFile"
          label={t('Result file', '结果文件')}
        />
        <TextField
          placeholder={t('Optional', '可选')}
          code
          name="metricPath"
          label={t('Path in the JSON', 'JSON 中的路径')}
        />
      </div>
      <div className="tr-columns">
        <LinesField
          code
          name="evaluatorFiles"
          label={t('Its files', '评估器文件')}
          hint={t('One a line. Agents may not change them.', '每行一个，代理不能修改。')}
        />
        <LinesField
          code
          name="gates"
          label={t('Gates', '门禁')}
          hint={t('Commands that must pass first, one a line.', '必须先通过的命令，每行一条。')}
        />
      </div>
    </>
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
