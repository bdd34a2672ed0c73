import type { ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { Status } from '../kit/basics.tsx'
import { useIsConnected } from '../server/api.ts'

type TaskLine = Output<'tasks'>[number]

export function TaskStatus({ task: { status, interrupted } }: { task: TaskLine }): ReactElement {
  const isKnown = useIsConnected() || status !== 'running'
  return <Status of={interrupted ? 'interrupted' : isKnown ? status : 'unknown'} />
}

export function ReviewStatus({ task: { isReviewing, review } }: { task: TaskLine }): ReactElement {
  if (isReviewing) return <Status of="reviewing" />
  return review ? <Status of={review.status} /> : <>–</>
}
