import type { ReactElement } from 'react'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { goTo } from '../navigation.ts'
import { kinds, workflows } from '../workflows/table.ts'

/** What the list shows while there are no runs. */
export function Welcome(): ReactElement {
  return (
    <div className="tr-welcome">
      <h2>{t('Nothing has run yet', '还没有任何运行')}</h2>
      <p className="tr-muted">
        {t(
          'Every run works on a copy of a git repository, and carries on after a restart.',
          '每种运行都在 git 仓库的副本中进行，重启后也会继续。',
        )}
      </p>
      <div className="tr-columns">
        {kinds.map((kind, index) => {
          const { title, text, action } = workflows[kind].words().welcome
          return (
            <div key={kind} className="tr-panel">
              <h3>{title}</h3>
              <p>{text}</p>
              <Button look={index === 0 ? 'primary' : 'outline'} onClick={() => goTo(kind)}>
                {action}
              </Button>
            </div>
          )
        })}
      </div>
    </div>
  )
}
