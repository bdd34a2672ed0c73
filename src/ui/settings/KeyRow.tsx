import type { ReactElement } from 'react'
import { secretPrefix, useDrafts } from '../forms/drafts.ts'
import { TextField } from '../forms/fields.tsx'
import { useCheckedForm } from '../forms/use-checked-form.ts'
import { t } from '../language.ts'
import { call } from '../server/api.ts'
import { jevTrouble } from '../words.ts'
import { SettingFrame } from './SettingFrame.tsx'
import { settingDraftKey, type StoredSettings } from './SettingRow.tsx'

export const keyDraftKey = `${secretPrefix}jevKey`

/** It is saved only when asked, and not on blur: a key that is half typed, or that the browser filled in, must not be stored. */
export function KeyRow({
  stored: { key: source, hasPageKey, values, jevStopped },
}: {
  stored: StoredSettings
}): ReactElement {
  const hasUnsavedEndpoint = useDrafts((drafts) => drafts[settingDraftKey('jevEndpoint')] !== undefined)
  const whyNot =
    hasUnsavedEndpoint &&
    t(
      'The endpoint above is not saved, so the key would go to the earlier one. Correct or undo it first.',
      '上面的地址尚未保存，密钥会被发往之前的地址。请先更正或撤销。',
    )
  const form = useCheckedForm({
    draftKey: keyDraftKey,
    defaults: { key: '' },
    submit: ({ key }) => call('setKey', { key, endpoint: values.jevEndpoint }),
    isHeld: hasUnsavedEndpoint,
  })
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
  const label = t('Jev key', 'Jev 密钥')
  return (
    <SettingFrame
      {...{ form, label, hint, whyNot }}
      source={sources[source]}
      trouble={(source === 'page' || source === 'config') && jevTrouble(jevStopped)}
      onReset={hasPageKey ? () => call('resetKey', {}) : undefined}
    >
      <TextField isBare name="key" label={label} type="password" autoComplete="new-password" />
    </SettingFrame>
  )
}
