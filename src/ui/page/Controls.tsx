import type { ReactElement } from 'react'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Confirm } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { useAddress } from '../navigation.ts'
import type { Action } from '../server/actions.ts'
import { call } from '../server/api.ts'
import { useServer } from '../server/queries.ts'
import { goToList } from './places.ts'
import { isFinal, isStopped, titleOf, type Summary } from './run.ts'

export function Controls({ run, action }: { run: Summary; action: Action }): ReactElement {
  const { id } = run
  const title = titleOf(run)
  const verb = isStopped(run) ? 'resume' : 'pause'
  return (
    <>
      {!isFinal(run) && (
        <>
          <Button small whyNot={action.whyNot} onClick={() => action.run(() => call(verb, { id }))}>
            {verb === 'resume' ? t('Resume', '继续') : t('Pause', '暂停')}
          </Button>
          <Confirm
            label={t('Cancel', '取消')}
            question={t(`Cancel "${title}"?`, `取消“${title}”？`)}
            verb={t('Cancel the run', '取消运行')}
            onConfirm={() => call('cancel', { id })}
          >
            <p>
              {t('What it has kept stays, and can still be applied.', '已保留的结果不会丢失，仍然可以应用。')}
            </p>
          </Confirm>
        </>
      )}
      {(isFinal(run) || isStopped(run)) && (
        <Confirm
          look="ghost"
          label={t('Discard', '丢弃')}
          question={t(`Discard "${title}"?`, `丢弃“${title}”？`)}
          verb={t('Discard', '丢弃')}
          onConfirm={() =>
            call('discard', { id }).then(() => useAddress.getState()?.path === id && goToList(''))
          }
        >
          <p>
            {t(
              'Its results, branch and logs are deleted for good. What you have applied stays.',
              '它的结果、分支和日志将被永久删除。已应用的改动不受影响。',
            )}
          </p>
          <Loss id={id} />
        </Confirm>
      )}
    </>
  )
}

function Loss({ id }: { id: string }): ReactElement {
  const { data } = useServer('application', { id })
  return (
    <Notice tone="warn">
      {data?.unappliedResult &&
        t(
          'Its best result is not in your repository, and will be lost.',
          '它的最佳结果不在你的仓库中，将会丢失。',
        )}
    </Notice>
  )
}
