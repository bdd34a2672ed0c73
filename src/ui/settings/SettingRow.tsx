import type { ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { Field, Rows, SelectField, TextField } from '../forms/fields.tsx'
import { numberOf } from '../forms/typed-values.ts'
import { useCheckedForm } from '../forms/use-checked-form.ts'
import { Select, Text } from '../kit/inputs.tsx'
import { t } from '../language.ts'
import { call, Refusal } from '../server/api.ts'
import type { Setting } from './groups.ts'
import { SettingFrame } from './SettingFrame.tsx'

export type StoredSettings = Output<'settings'>

interface RouteRow {
  model: string
  provider: string
}

export const settingDraftKey = (name: string): string => `setting:${name}`

export function SettingRow({
  setting,
  stored,
  providers,
}: {
  setting: Setting
  stored: StoredSettings
  providers: string[]
}): ReactElement {
  const { name, kind, label, hint } = setting
  const value = stored.values[name]
  const current =
    typeof value === 'object'
      ? Object.entries(value).map(([model, provider]) => ({ model, provider }))
      : String(value ?? '')
  const reset = (): Promise<unknown> => call('reset', { name })
  const form = useCheckedForm({
    draftKey: settingDraftKey(name),
    defaults: { [name]: current },
    surroundings: stored.values,
    submit: ({ [name]: typed = '' }) =>
      typeof typed === 'string' && typed.trim() === ''
        ? reset()
        : call('edit', { name, value: valueOf(typed, kind) }),
  })
  const isEdited = stored.edited.includes(name)

  return (
    <SettingFrame
      form={form}
      label={label}
      hint={hint}
      source={isEdited ? t('Edited here', '在此修改') : t('Config', '来自配置')}
      onReset={isEdited ? reset : undefined}
    >
      {typeof current !== 'string' ? (
        <Routes
          name={name}
          label={label}
          providers={[...providers, ...current.map(({ provider }) => provider)]}
        />
      ) : (
        <Field isBare name={name} label={label}>
          {({ onChange, onBlur, ...control }) =>
            kind === 'switch' || typeof kind !== 'string' ? (
              <Select
                {...control}
                options={choicesOf(kind, [current, control.value])}
                onChange={(choice) => {
                  onChange(choice)
                  form.send()
                }}
              />
            ) : (
              <Text
                {...control}
                onChange={onChange}
                onBlur={({ currentTarget, relatedTarget }) => {
                  onBlur()
                  // A press on the row's own buttons says what is to become of the draft.
                  if (form.hasDraft && !currentTarget.form?.contains(relatedTarget)) form.send()
                }}
              />
            )
          }
        </Field>
      )}
    </SettingFrame>
  )
}

/** The config may hold a value that is not among the choices, and that must show as it is. */
function choicesOf(kind: 'switch' | string[], held: string[]): [string, string][] {
  if (kind === 'switch')
    return [
      ['true', t('On', '开')],
      ['false', t('Off', '关')],
    ]
  return [...new Set([...kind, ...held])].map((one) => [one, one || t('Unset', '未设置')])
}

function Routes({
  name,
  label,
  providers,
}: {
  name: string
  label: string
  providers: string[]
}): ReactElement {
  return (
    <Rows
      name={name}
      legend={label}
      bounds={[0, 50]}
      fresh={{ model: '', provider: providers[0] ?? '' }}
      addLabel={t('Add a route', '添加路由')}
    >
      {(row, number) => (
        <>
          <TextField
            isBare
            code
            name={`${row}.model`}
            label={`${t('Model id', '模型 ID')} ${number}`}
            placeholder={t('Model id', '模型 ID')}
          />
          <SelectField
            isBare
            name={`${row}.provider`}
            label={`${t('Provider', '提供方')} ${number}`}
            options={[...new Set(providers)].map((one) => [one, one])}
          />
        </>
      )}
    </Rows>
  )
}

function valueOf(typed: string | RouteRow[], kind: Setting['kind']): unknown {
  if (typeof typed !== 'string') return routesOf(typed)
  if (kind === 'whole' || kind === 'decimal') return numberOf(typed, kind)
  return kind === 'switch' ? typed === 'true' : typed.trim()
}

function routesOf(rows: RouteRow[]): Record<string, string> {
  const routes = Object.fromEntries(rows.map(({ model, provider }) => [model.trim(), provider]))
  if (Object.keys(routes).length === rows.length && !('' in routes)) return routes
  throw new Refusal(t('Give each route a model id of its own.', '请为每条路由填写互不相同的模型 ID。'))
}
