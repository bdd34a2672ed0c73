// Where Troupe joins dsh's page.
import type { ComponentType, ReactElement } from 'react'
import { useLanguage } from './language.ts'
import { followAddress } from './navigation.ts'
import { Page, SidebarButton } from './page/Page.tsx'
import { ToolCard } from './page/ToolCard.tsx'
import { queryClient } from './server/queries.ts'
import { SettingsSection } from './settings/Settings.tsx'
import figures from './styles/figures.css'
import kit from './styles/kit.css'
import layout from './styles/layout.css'
import narrow from './styles/narrow.css'
import { Chip } from './turn/Chip.tsx'
import { workflows } from './workflows/table.ts'

interface Host {
  effect(work: () => () => void): void
  slots: {
    inject(name: string, register: () => unknown): void
    register<Props>(place: object, component: ComponentType<Props>): unknown
  }
  locale: { getSnapshot(): { active: string }; subscribe(listener: () => void): () => void }
}

export const inject = ['slots', 'locale']

export function apply(ctx: Host): void {
  ctx.effect(() => {
    const follow = (): void =>
      useLanguage.setState(ctx.locale.getSnapshot().active.startsWith('zh') ? 'zh' : 'en')
    follow()
    return ctx.locale.subscribe(follow)
  })
  ctx.effect(() => {
    const style = Object.assign(document.createElement('style'), {
      textContent: kit + layout + figures + narrow,
    })
    document.head.append(style)
    return () => style.remove()
  })
  ctx.effect(followAddress)
  ctx.effect(() => {
    queryClient.mount()
    return () => queryClient.unmount()
  })

  function fill<Props extends object>(name: string, place: object, Component: ComponentType<Props>): void {
    const Translated = (props: Props): ReactElement => <Component key={useLanguage()} {...props} />
    ctx.slots.inject(name, () => ctx.slots.register({ name, ...place }, Translated))
  }
  fill('sidebar.footer.action', { id: 'troupe' }, SidebarButton)
  fill('shell.overlay', { id: 'troupe' }, Page)
  fill('conversation.input.right', { id: 'troupe' }, Chip)
  fill('settings.section', { id: 'troupe', order: 80, label: () => 'Troupe' }, SettingsSection)
  for (const { toolName } of Object.values(workflows)) fill('tool.call.toolview', { key: toolName }, ToolCard)
}
