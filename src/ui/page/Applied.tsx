import type { ReactElement } from 'react'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import type { Action } from '../server/actions.ts'
import { call } from '../server/api.ts'
import type { Run } from './run.ts'

/** Says which of the run's results the repository holds. */
export function Applied({ run, action }: { run: Run; action: Action }): ReactElement | null {
  const { id, applied, appliedResult } = run
  if (applied === 'no' && appliedResult === null) return null
  return (
    <Notice tone={applied === 'yes' ? 'good' : 'warn'}>
      {textOf(run)}{' '}
      {(applied === 'interrupted' || !appliedResult?.isCommitted) && (
        <Button look="link" whyNot={action.whyNot} onClick={() => action.run(() => call('undo', { id }))}>
          {t('Undo', '撤销')}
        </Button>
      )}
    </Notice>
  )
}

function textOf({ applied, appliedResult }: Run): string {
  if (applied === 'interrupted' || appliedResult === null)
    return t('An apply was interrupted. Apply again to finish it.', '应用被中断，再次应用即可完成。')
  const { name, isCommitted } = appliedResult
  const whose = /^\d/.test(name) ? t(`attempt ${name}`, `第 ${name} 次尝试`) : name
  const where = isCommitted
    ? t(`The work of ${whose} is committed.`, `${whose} 的改动已提交。`)
    : t(
        `Applied to your working tree: the work of ${whose}. Nothing is committed.`,
        `${whose} 的改动已应用到你的工作区，未产生提交。`,
      )
  return applied === 'yes'
    ? where
    : `${where} ${t('A better result is not applied yet.', '还有更好的结果尚未应用。')}`
}
