import type { ReactElement } from 'react'
import { Notice } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { useServer } from '../server/queries.ts'
import { stateWords } from '../words.ts'
import type { Run } from './run.ts'

const outageEveryMs = 3000

/** Why a run is waiting. */
export function Waits({ waits }: { waits: Run['waits'] }): ReactElement {
  const causes = new Set(waits.map(({ state, reason }) => `${stateWords(state).text}: ${say(reason)}`))
  const outlook = t(
    'The run carries on by itself. The wait costs it no attempt and no time.',
    '运行会自动继续。等待不消耗尝试次数，也不计入时间。',
  )
  return <Notice tone="warn">{causes.size > 0 && [...causes, outlook].join('\n')}</Notice>
}

export function DatabaseOutage(): ReactElement {
  const { data: outage } = useServer('outage', {}, { everyMs: outageEveryMs })
  const effect = t(
    'Troupe stands aside until it can write again. dsh works without it.',
    '在恢复写入之前，Troupe 暂不参与。dsh 仍可正常使用。',
  )
  return <Notice tone="warn">{outage && `${say(outage.reason)}\n${effect}`}</Notice>
}
