import type { ReactElement } from 'react'
import { Notice, Section, Tag } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { useAction } from '../server/actions.ts'
import { call } from '../server/api.ts'
import type { Task } from './task.ts'
import { ReviewStatus } from './TaskStatus.tsx'

export function Review({ task }: { task: Task }): ReactElement | null {
  const { review, isReviewing, isLatest, session } = task
  const action = useAction()
  if (!review && !isReviewing && !isLatest) return null
  const { status, findings = [] } = review ?? {}
  const hasProse = status === 'notReviewed' || (status === 'defects' && findings.length === 0)
  const isBusy = isReviewing || (task.status === 'running' && !task.interrupted)
  const severities = { blocker: t('Blocker', '阻断'), major: t('Major', '主要'), minor: t('Minor', '次要') }
  return (
    <Section title={t('Review', '审查')}>
      <div className="tr-row tr-wrap">
        {(review || isReviewing) && <ReviewStatus task={task} />}
        {isLatest && (
          <Button
            small
            whyNot={isBusy ? t('A turn or a review is under way.', '有轮次或审查正在进行。') : action.whyNot}
            onClick={() => action.run(() => call('review', { session }))}
          >
            {t('Review now', '立即审查')}
          </Button>
        )}
      </div>
      <Notice>{action.error}</Notice>
      {review && hasProse && <p className="tr-prose">{say(review.reason)}</p>}
      {findings.map(({ file, line, severity, problem }, index) => (
        <p key={index} className="tr-prose">
          <Tag>{severities[severity]}</Tag> <code>{line === null ? file : `${file}:${line}`}</code> {problem}
        </p>
      ))}
    </Section>
  )
}
