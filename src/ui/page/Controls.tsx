import type { ReactElement } from 'react'
import { call } from '../api.ts'
import { useServer, type Action } from '../hooks.ts'
import { Button, Notice } from '../kit/basics.tsx'
import { Confirm } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { view } from '../navigation.ts'
import { isFinal, isStopped, type Summary } from './run.ts'

export function Controls({ run, action }: { run: Summary; action: Action }): ReactElement {
  const { id } = run
  const verb = isStopped(run) ? 'resume' : 'pause'
  return (
    <>
      {!isFinal(run) && (
        <>
          <Button small disabled={action.isBusy} onClick={() => action.run(() => call(verb, { id }))}>
            {verb === 'resume' ? t('Resume', '继续') : t('Pause', '暂停')}
          </Button>
          <Confirm
            label={t('Cancel', '取消')}
            question={t('Cancel this run?', '取消这次运行？')}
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
          question={t('Discard this run?', '丢弃这次运行？')}
          verb={t('Discard', '丢弃')}
          onConfirm={() => call('discard', { id }).then(() => view.set({ name: 'runs' }))}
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
