import type { ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { Status } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { useIsConnected } from '../server/api.ts'
import { isFinal, isStopped, stateOf, type Summary } from './run.ts'

/** While dsh does not answer, nobody can say that a run is still at work. */
export function RunStatus({ run }: { run: Summary }): ReactElement {
  const isKnown = useIsConnected() || isFinal(run) || isStopped(run)
  return <Status of={isKnown ? stateOf(run) : 'unknown'} />
}

export function Progress({ run: { done, total } }: { run: Output<'line'> }): ReactElement {
  return (
    <span className="tr-row">
      <progress value={done} max={Math.max(1, total)} aria-label={t('Progress', '进度')} />
      <small>
        {done}/{total}
      </small>
    </span>
  )
}
