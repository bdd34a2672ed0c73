// dsh closes its Settings without asking, so a value that was not saved is told of afterwards.
import { useIsMutating } from '@tanstack/react-query'
import { useEffect, type ReactElement } from 'react'
import { create } from 'zustand'
import { setDraft, useDrafts } from '../forms/drafts.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { sayAll } from '../messages/say.ts'
import { queryClient } from '../server/queries.ts'
import { settingGroups } from './groups.ts'
import { keyDraftKey } from './KeyRow.tsx'
import { settingDraftKey } from './SettingRow.tsx'

const useSettingsState = create<'open' | 'closed' | 'dismissed'>(() => 'closed')

export function useSettingsOnScreen(): void {
  useEffect(() => {
    useSettingsState.setState('open')
    return () => useSettingsState.setState('closed')
  }, [])
}

export function UnsavedSettings(): ReactElement | null {
  const drafts = useDrafts()
  const isSaving = useIsMutating({}, queryClient) > 0
  const settings = settingGroups().flatMap(([, group]) =>
    group.map(({ name, label }) => ({ key: settingDraftKey(name), label })),
  )
  const unsaved = [...settings, { key: keyDraftKey, label: t('Jev key', 'Jev 密钥') }].filter(
    ({ key }) => drafts[key],
  )
  if (useSettingsState() !== 'closed' || isSaving || unsaved.length === 0) return null

  const lines = unsaved.map(({ key, label }) => {
    const why = sayAll(drafts[key]?.refused?.map(({ message }) => message) ?? [], ' ')
    return t(`${label} was not saved. ${why}`, `“${label}”未保存。${why}`)
  })
  return (
    <div className="tr tr-panel tr-toast">
      <Notice>
        {[
          ...lines,
          t('What you typed is kept in Settings → Troupe.', '你输入的内容保留在“设置 → Troupe”中。'),
        ].join('\n')}
      </Notice>
      <div className="tr-row tr-end">
        <Button small look="ghost" onClick={() => unsaved.forEach(({ key }) => setDraft(key, undefined))}>
          {t('Discard it', '丢弃')}
        </Button>
        <Button small onClick={() => useSettingsState.setState('dismissed')}>
          {t('OK', '知道了')}
        </Button>
      </div>
    </div>
  )
}
