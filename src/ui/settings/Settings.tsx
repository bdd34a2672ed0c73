import type { ReactElement } from 'react'
import { Notice, Section } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { NoAnswerNotice } from '../server/NoAnswerNotice.tsx'
import { everySecond, useServer } from '../server/queries.ts'
import { settingGroups } from './groups.ts'
import { KeyRow } from './KeyRow.tsx'
import { SettingRow } from './SettingRow.tsx'
import { useSettingsOnScreen } from './UnsavedSettings.tsx'

/** For dsh's own Settings. */
export function SettingsSection(): ReactElement {
  return (
    <div className="tr tr-settings">
      <h2>Troupe</h2>
      <NoAnswerNotice />
      <Settings />
    </div>
  )
}

export function Settings(): ReactElement {
  const { data: stored, error } = useServer('settings', {}, { everyMs: 5 * everySecond })
  const { data: options } = useServer('options', {})
  useSettingsOnScreen()
  const efforts = options?.routes.flatMap((route) => route.efforts)
  const models = [
    ...(options?.routes.map(({ model }) => model) ?? []),
    ...Object.keys(stored?.values.modelRoutes ?? {}),
  ]
  return (
    <div className="tr-settings">
      <p className="tr-muted">
        {t(
          'An edit applies from the next turn, in every dsh that shares this home.',
          '修改从下一轮开始生效，对使用同一主目录的所有 dsh 都有效。',
        )}
      </p>
      <Notice>{error}</Notice>
      {stored &&
        options &&
        settingGroups(efforts, models).map(([title, settings]) => (
          <Section key={title} title={title}>
            {settings.map((setting) => (
              <SettingRow
                key={setting.name}
                setting={setting}
                stored={stored}
                providers={options.providers}
              />
            ))}
            {settings.some(({ name }) => name === 'jevEndpoint') && <KeyRow stored={stored} />}
          </Section>
        ))}
    </div>
  )
}
