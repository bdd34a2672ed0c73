import { useSyncExternalStore, type ReactElement } from 'react'
import { Icon, Tabs } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Dialog } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { closePage, goTo, useAddress } from '../navigation.ts'
import { NoAnswerNotice } from '../server/NoAnswerNotice.tsx'
import { Settings } from '../settings/Settings.tsx'
import { UnsavedSettings } from '../settings/UnsavedSettings.tsx'
import { NewRun } from '../start/NewRun.tsx'
import { TaskList, TaskView } from '../turn/Tasks.tsx'
import { kinds, workflows } from '../workflows/table.ts'
import { goToList } from './places.ts'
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
      onClick={() => goToList('')}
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

export function Page(): ReactElement {
  const path = useAddress((address) => address?.path)
  // The page is modal, so the notice can be reached only from inside it while it is open.
  if (useSyncExternalStore(onInertChange, isHostAsking) || path === undefined) return <UnsavedSettings />
  const kind = kinds.find((one) => one === path)
  return (
    <Dialog look="page" label="Troupe" onClose={closePage}>
      <header className="tr-row">
        <h1>Troupe</h1>
        <Tabs
          label={t('Sections', '栏目')}
          tabs={[
            ['runs', t('Runs', '运行')],
            ['turns', t('Turns', '对话轮次')],
            ['settings', t('Settings', '设置')],
          ]}
          chosen={kind ?? /^(turns|settings)/.exec(path)?.[0] ?? 'runs'}
          onChoose={(name) => (name === 'settings' ? goTo(name) : goToList(name === 'turns' ? name : ''))}
        />
        <div className="tr-row tr-new">
          {kinds.map((one) => (
            <Button small key={one} onClick={() => goTo(one)}>
              {workflows[one].words().newRun}
            </Button>
          ))}
        </div>
        <Button small look="ghost" aria-label={t('Close', '关闭')} onClick={closePage}>
          <Icon name="close" />
        </Button>
      </header>
      <main key={path} tabIndex={-1}>
        <NoAnswerNotice />
        <DatabaseOutage />
        {kind === undefined ? <Content path={path} /> : <NewRun kind={kind} />}
      </main>
      <UnsavedSettings />
    </Dialog>
  )
}

function Content({ path }: { path: string }): ReactElement {
  const [first = '', id] = path.split('/')
  if (first === 'settings') return <Settings />
  if (first === 'turns') return id ? <TaskView id={id} /> : <TaskList />
  return first === '' ? <RunList /> : <RunView id={first} />
}
