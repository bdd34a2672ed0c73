import { useState, type ReactElement } from 'react'
import { call } from '../api.ts'
import { useAction } from '../hooks.ts'
import { Button, Notice } from '../kit/basics.tsx'
import { Dialog } from '../kit/Dialog.tsx'
import { Field, Lines, linesOf, Select, Text } from '../kit/fields.tsx'
import { t } from '../language.ts'
import { useFields, type Options } from '../page/form-parts.tsx'
import { useTrial } from './trial.tsx'

interface FieldProps {
  options: Options
  repository: string
  value: string
  onChange: (id: string) => void
}
type Stored = Options['editable'][number]

const directions = (): [string, string][] => [
  ['minimize', t('Lower is better', '越低越好')],
  ['maximize', t('Higher is better', '越高越好')],
]

export function EvaluatorField({ options, repository, value, onChange }: FieldProps): ReactElement {
  const [editing, setEditing] = useState<Stored | 'new'>()
  const trial = useTrial(repository)
  const stored = options.editable.find(({ id }) => id === value)
  const listed = options.evaluators.map(({ id, metricName, metricDirection }): [string, string] => [
    id,
    `${id} · ${metricName} ${metricDirection === 'minimize' ? '↓' : '↑'}`,
  ])
  const isListed = listed.some(([id]) => id === value)
  return (
    <>
      <div className="tr-row tr-bottom">
        <Field label={t('Evaluator', '评估器')}>
          <Select
            value={value}
            onChange={onChange}
            options={isListed ? listed : [[value, t('None is chosen', '尚未选择')], ...listed]}
          />
        </Field>
        <Button disabled={!isListed || trial.isBusy} onClick={() => trial.run(() => Promise.resolve(value))}>
          {t('Try it', '试运行')}
        </Button>
        {stored && <Button onClick={() => setEditing(stored)}>{t('Edit', '编辑')}</Button>}
        <Button onClick={() => setEditing('new')}>{t('New evaluator', '新建评估器')}</Button>
      </div>
      {trial.outcome}
      {editing && (
        <EvaluatorForm
          stored={editing === 'new' ? undefined : editing}
          options={options}
          repository={repository}
          onChange={onChange}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  )
}

function EvaluatorForm({
  stored,
  options,
  repository,
  onChange,
  onClose,
}: Omit<FieldProps, 'value'> & { stored?: Stored; onClose: () => void }): ReactElement {
  const [values, bind] = useFields({
    id: stored?.id ?? '',
    command: stored?.command ?? '',
    metricParserVersion: stored?.metricParserVersion ?? 'final-line-json-v1',
    metricName: stored?.metricName ?? '',
    metricDirection: stored?.metricDirection ?? 'minimize',
    evaluatorFiles: stored?.evaluatorFiles.join('\n') ?? '',
    gates: stored?.gates.join('\n') ?? '',
  })
  const trial = useTrial(repository)
  const action = useAction()
  const isTimed = values.metricParserVersion === 'wall-time-v1'
  const metricName = values.metricName.trim() || (isTimed ? 'ms' : '')
  const isIdle = !trial.isBusy && !action.isBusy
  // As the form found them: "Save and try" adds its own.
  const [others] = useState(options.evaluators.filter(({ id }) => id !== stored?.id))
  const isTaken = others.some(({ id }) => id === values.id.trim())
  const isReady =
    isIdle && !isTaken && [values.id, values.command, metricName].every((text) => text.trim() !== '')
  async function save(): Promise<string> {
    const id = await call('register', {
      ...values,
      id: values.id.trim(),
      metricName,
      evaluatorFiles: linesOf(values.evaluatorFiles),
      gates: linesOf(values.gates),
    })
    onChange(id)
    return id
  }
  const parsers: [string, string][] = [
    ['final-line-json-v1', t('JSON on its last line', '最后一行的 JSON')],
    ['metric-lines-v1', t('A "name: value" or METRIC line', '“name: value”或 METRIC 行')],
    ['wall-time-v1', t("The command's own time", '命令自身的耗时')],
  ]
  const title = stored ? t('Edit the evaluator', '编辑评估器') : t('New evaluator', '新建评估器')

  return (
    <Dialog look="question" label={title} onClose={onClose}>
      <h2>{title}</h2>
      <Field
        label="ID"
        problem={isTaken ? t('Another evaluator has this id.', '已有评估器使用此 ID。') : undefined}
      >
        <Text code disabled={stored !== undefined} {...bind('id')} />
      </Field>
      <Field
        label={t('Command', '命令')}
        hint={t("It runs in dsh's sandbox, with no shell.", '在 dsh 的沙箱中运行，不经过 shell。')}
      >
        <Text code placeholder="node bench.mjs" {...bind('command')} />
      </Field>
      <Field label={t('The metric comes from', '指标来源')}>
        <Select options={parsers} {...bind('metricParserVersion')} />
      </Field>
      <div className="tr-columns">
        <Field label={t('Metric', '指标名')}>
          <Text code placeholder={isTimed ? 'ms' : ''} {...bind('metricName')} />
        </Field>
        <Field label={t('Direction', '方向')}>
          <Select options={directions()} {...bind('metricDirection')} />
        </Field>
      </div>
      <div className="tr-columns">
        <Field
          label={t('Its files', '评估器文件')}
          hint={t('One a line. Agents may not change them.', '每行一个，代理不能修改。')}
        >
          <Lines code {...bind('evaluatorFiles')} />
        </Field>
        <Field
          label={t('Gates', '门禁')}
          hint={t('Commands that must pass first, one a line.', '必须先通过的命令，每行一条。')}
        >
          <Lines code {...bind('gates')} />
        </Field>
      </div>
      <Notice>{action.error}</Notice>
      {trial.outcome}
      <footer className="tr-row tr-end">
        {stored && (
          <Button
            look="ghost"
            disabled={!isIdle}
            onClick={() =>
              action.run(() =>
                call('unregister', { id: stored.id })
                  .then(() => onChange(''))
                  .then(onClose),
              )
            }
          >
            {t('Delete', '删除')}
          </Button>
        )}
        <Button look="ghost" onClick={onClose}>
          {t('Back', '返回')}
        </Button>
        <Button disabled={!isReady} onClick={() => trial.run(save)}>
          {t('Save and try', '保存并试运行')}
        </Button>
        <Button look="primary" disabled={!isReady} onClick={() => action.run(() => save().then(onClose))}>
          {t('Save', '保存')}
        </Button>
      </footer>
    </Dialog>
  )
}
