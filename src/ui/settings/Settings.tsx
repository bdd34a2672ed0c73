import { useId, useState, type ReactElement, type ReactNode } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { call, Refusal } from '../api.ts'
import { useAction, useServer } from '../hooks.ts'
import { Button, Notice, Section, Tag } from '../kit/basics.tsx'
import { numberOf, Select, Text } from '../kit/fields.tsx'
import { t } from '../language.ts'
import { settingGroups, type Setting } from './fields.ts'

type Stored = Output<'settings'>

export function Settings(): ReactElement {
  const { data, error } = useServer('settings', {}, 5000)
  return (
    <div className="tr tr-settings">
      <h2>Troupe</h2>
      <p className="tr-muted">
        {t(
          'An edit applies from the next turn, in every dsh that shares this home.',
          '修改从下一轮开始生效，对使用同一主目录的所有 dsh 都有效。',
        )}
      </p>
      <Notice>{error}</Notice>
      {data &&
        settingGroups().map(([title, settings]) => (
          <Section key={title} title={title}>
            {settings.map((setting) => (
              <SettingRow key={setting.name} setting={setting} stored={data} />
            ))}
            {settings.some(({ name }) => name === 'jevEndpoint') && <KeyRow stored={data} />}
          </Section>
        ))}
    </div>
  )
}

interface RowProps {
  label: string
  hint: string
  source: string
  onReset?: () => void
  error?: string
  children: (id: string) => ReactNode
}

function Row({ label, hint, source, onReset, error, children }: RowProps): ReactElement {
  const id = useId()
  return (
    <div className="tr-setting" role="group" aria-label={label}>
      <div>
        <div className="tr-row">
          <label htmlFor={id}>{label}</label>
          <Tag tone={onReset ? 'busy' : 'plain'}>{source}</Tag>
          {onReset && (
            <Button small look="link" onClick={onReset}>
              {t('Reset', '重置')}
            </Button>
          )}
        </div>
        <small>{hint}</small>
      </div>
      <div>{children(id)}</div>
      <Notice>{error}</Notice>
    </div>
  )
}

function SettingRow({
  setting: { name, kind, label, hint },
  stored,
}: {
  setting: Setting
  stored: Stored
}): ReactElement {
  const { run, error } = useAction()
  const [draft, setDraft] = useState<string>()
  const isEdited = stored.edited.includes(name)
  const current = textOf(stored.values[name])
  const reset = (): void => run(() => call('reset', { name }).then(() => setDraft(undefined)))
  const save = (text: string): void =>
    text.trim() === '' && kind !== 'routes'
      ? reset()
      : run(async () => call('edit', { name, value: valueOf(text, kind) }).then(() => setDraft(undefined)))
  const commit = (): void => (draft === undefined || draft === current ? setDraft(undefined) : save(draft))

  return (
    <Row
      label={label}
      hint={hint}
      error={error}
      source={isEdited ? t('Edited here', '在此修改') : t('Config', '来自配置')}
      onReset={isEdited ? reset : undefined}
    >
      {(id) => {
        if (kind === 'switch')
          return (
            <Select
              id={id}
              value={current}
              onChange={save}
              options={[
                ['true', t('On', '开')],
                ['false', t('Off', '关')],
              ]}
            />
          )
        if (typeof kind === 'string')
          return (
            <Text
              id={id}
              value={draft ?? current}
              title={current}
              onChange={setDraft}
              onBlur={commit}
              onKeyDown={({ key }) => key === 'Enter' && commit()}
            />
          )
        return (
          <Select
            id={id}
            value={current}
            onChange={save}
            options={[...(current === '' ? [''] : []), ...kind].map((one) => [
              one,
              one || t('Unset', '未设置'),
            ])}
          />
        )
      }}
    </Row>
  )
}

function KeyRow({ stored: { key: source, hasPageKey, values } }: { stored: Stored }): ReactElement {
  const { run, error } = useAction()
  const [key, setKey] = useState('')
  const sources = {
    page: t('Entered here', '在此输入'),
    config: t('Config', '来自配置'),
    withheld: t('Not in use', '未启用'),
    none: t('Not set', '未设置'),
  }
  const hint =
    source === 'withheld'
      ? t(
          'The stored key was given for another endpoint, so it is not sent. Enter it again.',
          '已保存的密钥属于另一个地址，因此不会被发送。请重新输入。',
        )
      : t(
          "It goes to dsh's credentials, and is never shown again. A key turns on mode auto.",
          '密钥保存在 dsh 的凭据中，不会再次显示。设置密钥会启用 auto 模式。',
        )
  // Not on blur: a key that is half typed, or that the browser filled in, must not be stored.
  const save = (): void =>
    run(() => call('setKey', { key, endpoint: values.jevEndpoint }).then(() => setKey('')))
  return (
    <Row
      label={t('Jev key', 'Jev 密钥')}
      hint={hint}
      error={error}
      source={sources[source]}
      onReset={hasPageKey ? () => run(() => call('resetKey', {})) : undefined}
    >
      {(id) => (
        <div className="tr-row">
          <Text
            id={id}
            type="password"
            autoComplete="new-password"
            value={key}
            onChange={setKey}
            onKeyDown={(event) => event.key === 'Enter' && key !== '' && save()}
          />
          <Button small disabled={key === ''} onClick={save}>
            {t('Save', '保存')}
          </Button>
        </div>
      )}
    </Row>
  )
}

function textOf(value: Stored['values'][Setting['name']]): string {
  return typeof value === 'object'
    ? Object.entries(value)
        .map((pair) => pair.join(' = '))
        .join(', ')
    : String(value ?? '')
}

function valueOf(text: string, kind: Setting['kind']): unknown {
  if (kind === 'number') return numberOf(text)
  if (kind === 'switch') return text === 'true'
  if (kind !== 'routes') return text.trim()
  const pairs = text
    .split(/[,，]/)
    .filter((pair) => pair.trim() !== '')
    .map((pair) => pair.split('=').map((part) => part.trim()))
  if (pairs.every((pair) => pair.length === 2)) return Object.fromEntries(pairs)
  throw new Refusal(t('Write each route as model = provider.', '每条路由请写成 模型 = 提供方。'))
}
