import type { ReactElement } from 'react'
import { Field } from '../forms/fields.tsx'
import { Select, Text } from '../kit/inputs.tsx'
import { t } from '../language.ts'
import type { Options } from './use-start-form.ts'

/** `isTyped` says that the model's id is typed and not picked, since dsh's lists of models are only advice. */
export interface ModelRow {
  provider: string
  model: string
  effort: string
  isTyped: boolean
}

export interface ModelChoice {
  provider?: string
  model: string
  effort?: string
}

export function modelRow({ routes, defaultRoute }: Options, choice: ModelChoice): ModelRow {
  const { provider = defaultRoute.provider, model, effort = '' } = choice
  return {
    provider,
    model,
    effort,
    isTyped: !routes.some((one) => one.provider === provider && one.model === model),
  }
}

export function choiceOf({ provider, model, effort }: ModelRow): ModelChoice {
  return { provider, model, effort: effort.trim() || undefined }
}

/** Every value that the row sends is on the screen. */
export function ModelField({
  options,
  name,
  number,
}: {
  options: Options
  name: string
  /** Tells its labels from the other rows'. */
  number: number | string
}): ReactElement {
  const { routes } = options
  const effortLabel = `${t('Effort', '思考强度')} ${number}`
  return (
    <Field<ModelRow> isBare name={name} label={`${t('Model', '模型')} ${number}`}>
      {({ value: row, onChange, ...control }) => {
        const providers = [...new Set([...options.providers, row.provider])]
        const all = [...routes, ...providers.map((provider) => ({ provider, model: '', efforts: [] }))]
        const listed = row.isTyped
          ? undefined
          : routes.find(({ provider, model }) => provider === row.provider && model === row.model)
        const chosen = listed ?? all.findLast(({ provider }) => provider === row.provider)
        const labelOf = ({ provider, model }: ModelChoice): string =>
          (model || t('Another model…', '其他模型…')) + (providers.length > 1 ? ` · ${provider}` : '')
        function pick(index: string): void {
          const { provider, model } = all[Number(index)] ?? row
          onChange({ provider, model, effort: '', isTyped: model === '' })
        }
        const effort = {
          'aria-label': effortLabel,
          value: row.effort,
          onChange: (value: string) => onChange({ ...row, effort: value }),
        }
        return (
          <div className="tr-columns">
            <Select
              {...control}
              value={String(all.findIndex((one) => one === chosen))}
              onChange={pick}
              options={all.map((one, index) => [String(index), labelOf(one)])}
            />
            {listed === undefined ? (
              <>
                <Text
                  code
                  aria-label={`${t('Model id', '模型 ID')} ${number}`}
                  placeholder={t('Model id', '模型 ID')}
                  value={row.model}
                  onChange={(model) => onChange({ ...row, model })}
                />
                <Text code placeholder={t('Default effort', '默认思考强度')} {...effort} />
              </>
            ) : (
              <Select
                {...effort}
                options={[...new Set(['', ...listed.efforts, row.effort])].map((one) => [
                  one,
                  one || t('Default effort', '默认思考强度'),
                ])}
              />
            )}
          </div>
        )
      }}
    </Field>
  )
}
