import { useSyncExternalStore, type ReactElement } from 'react'
import { useServer } from '../hooks.ts'
import { Button, Icon, Notice, Tabs } from '../kit/basics.tsx'
import { Dialog } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { view, type View } from '../navigation.ts'
import { TaskList, TaskView } from '../turn/Tasks.tsx'
import { kinds, workflows } from '../workflows/table.ts'
import type { Kind } from './run.ts'
import { RunList } from './RunList.tsx'
import { RunView } from './RunView.tsx'
import { DatabaseOutage } from './Waits.tsx'

export function SidebarButton({ wide }: { wide: boolean }): ReactElement {
  return (
    <button
      type="button"
      className="tr tr-sidebar"
      data-wide={wide}
      aria-label="Troupe"
      onClick={() => view.set({ name: 'runs' })}
    >
      <Icon name="troupe" />
      {wide && 'Troupe'}
    </button>
  )
}

/** dsh makes its page inert behind its welcome dialogs. A link must not open Troupe over one, or neither would work. */
const isHostAsking = (): boolean => document.querySelector('body > [inert]') !== null

function onInertChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener)
  observer.observe(document.body, { subtree: true, attributeFilter: ['inert'] })
  return () => observer.disconnect()
}

export function Page(): ReactElement | null {
  const current = view.use()
  if (useSyncExternalStore(onInertChange, isHostAsking) || current === null) return null
  const close = (): void => view.set(null)
  return (
    <Dialog look="page" label="Troupe" onClose={close}>
      <header className="tr-row">
        <h1>Troupe</h1>
        <Tabs
          tabs={[
            ['runs', t('Runs', '运行')],
            ['tasks', t('Turns', '对话轮次')],
          ]}
          chosen={current.name.replace(/^(run|task)$/, '$1s')}
          onChoose={(name) => view.set({ name })}
        />
        <span className="tr-grow" />
        {kinds.map((kind) => (
          <Button small key={kind} onClick={() => view.set({ name: 'form', kind })}>
            {workflows[kind].words().newRun}
          </Button>
        ))}
        <Button small look="ghost" aria-label={t('Close', '关闭')} onClick={close}>
          <Icon name="close" />
        </Button>
      </header>
      <main key={'id' in current ? current.id : 'kind' in current ? current.kind : current.name}>
        <DatabaseOutage />
        <Content current={current} />
      </main>
    </Dialog>
  )
}

function Content({ current }: { current: View }): ReactElement {
  switch (current.name) {
    case 'runs':
      return <RunList />
    case 'run':
      return <RunView id={current.id} />
    case 'tasks':
      return <TaskList />
    case 'task':
      return <TaskView id={current.id} />
    case 'form':
      return <NewRun kind={current.kind} draft={current.draft} />
  }
}

function NewRun({ kind, draft }: { kind: Kind; draft?: URLSearchParams }): ReactElement {
  const { data: options, error } = useServer('options', {})
  const views = workflows[kind]
  return options ? <views.Form options={options} draft={draft} /> : <Notice>{error}</Notice>
}
