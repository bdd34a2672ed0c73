import { useState, type ReactElement } from 'react'
import { Select, Text } from '../kit/fields.tsx'
import { t } from '../language.ts'
import type { Options } from './form-parts.tsx'

export type Choice = { provider: string; model: string; effort?: string }

/** dsh's lists of models are only advice, so another id can be typed. */
export function ModelPicker({
  options: { routes },
  choice,
  onChange,
  number,
}: {
  options: Options
  choice: Choice
  onChange: (choice: Choice) => void
  number: number
}): ReactElement {
  const providers = [...new Set([...routes.map(({ provider }) => provider), choice.provider])]
  const others = providers.map((provider) => ({ provider, model: '', efforts: [] }))
  const all = [...routes, ...others]
  const listed = routes.find(({ provider, model }) => provider === choice.provider && model === choice.model)
  const [isTyping, setTyping] = useState(listed === undefined)
  const chosen =
    (isTyping ? undefined : listed) ?? others.find(({ provider }) => provider === choice.provider)
  const labelOf = ({ provider, model }: Choice): string =>
    (model || t('Another model…', '其他模型…')) + (providers.length > 1 ? ` · ${provider}` : '')
  function pick(index: string): void {
    const { provider, model } = all[Number(index)] ?? choice
    setTyping(model === '')
    onChange({ provider, model })
  }
  return (
    <>
      <Select
        aria-label={`${t('Model', '模型')} ${number}`}
        value={String(all.findIndex((one) => one === chosen))}
        onChange={pick}
        options={all.map((one, index) => [String(index), labelOf(one)])}
      />
      {chosen?.model === '' ? (
        <Text
          code
          aria-label={`${t('Model id', '模型 ID')} ${number}`}
          value={choice.model}
          onChange={(model) => onChange({ ...choice, model })}
        />
      ) : (
        <Select
          aria-label={`${t('Effort', '思考强度')} ${number}`}
          value={choice.effort ?? ''}
          onChange={(effort) => onChange({ ...choice, effort: effort || undefined })}
          options={[
            ['', t('Default effort', '默认思考强度')],
            ...(chosen?.efforts ?? []).map((effort): [string, string] => [effort, effort]),
          ]}
        />
      )}
    </>
  )
}
