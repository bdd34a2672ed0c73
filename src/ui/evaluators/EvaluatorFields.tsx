import type { ReactElement } from 'react'
import { LinesField, NumberField, SelectField, TextField } from '../forms/fields.tsx'
import { t } from '../language.ts'

export function EvaluatorFields({
  isStored,
  isTimed,
}: {
  isStored: boolean
  isTimed: boolean
}): ReactElement {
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
      <TrainingFields />
    </>
  )
}

function TrainingFields(): ReactElement {
  const optional = t('Optional', '可选')
  const limitHint = t(
    'Limits on other numbers that it prints, one a line.',
    '对它输出的其他数值的限制，每行一条。',
  )
  return (
    <>
      <div className="tr-columns">
        <LinesField
          code
          rows={1}
          name="atMost"
          label={t('At most', '不得高于')}
          placeholder="peak_mb=100"
          hint={limitHint}
        />
        <LinesField
          code
          rows={1}
          name="atLeast"
          label={t('At least', '不得低于')}
          placeholder="accuracy=98%"
          hint={t("With %, a share of the baseline's value.", '带 % 时表示基线值的百分比。')}
        />
      </div>
      <div className="tr-columns">
        <TextField
          code
          name="holdoutCommand"
          placeholder={optional}
          label={t('Hold-out command', '留出集命令')}
          hint={t('The result must be better here too.', '结果在这里也必须更好。')}
        />
        <LinesField
          code
          rows={1}
          name="holdoutFiles"
          label={t('Hold-out files', '留出集文件')}
          hint={t('One a line. No agent gets them.', '每行一个，代理拿不到这些文件。')}
        />
      </div>
      <div className="tr-columns">
        <TextField
          code
          name="screenCommand"
          placeholder={optional}
          label={t('Quick screen', '快速初筛命令')}
          hint={t('It rejects the plainly bad first.', '先淘汰明显较差的候选。')}
        />
        <NumberField
          isOptional
          name="maxEvaluations"
          label={t('Own evaluations for each attempt', '每次尝试可自行评估的次数')}
        />
      </div>
      <LinesField
        code
        rows={1}
        name="slots"
        label={t('Slots', '槽位')}
        hint={t(
          'One a line, such as CUDA_VISIBLE_DEVICES=0. Each measurement gets a free one.',
          '每行一个，例如 CUDA_VISIBLE_DEVICES=0。每次测量使用一个空闲槽位。',
        )}
      />
    </>
  )
}
