import { useState, type CSSProperties, type MouseEvent, type ReactElement } from 'react'
import { compact } from '../format.ts'
import { useServer } from '../hooks.ts'
import { Button, Icon, Notice } from '../kit/basics.tsx'
import { Dialog } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { view } from '../navigation.ts'
import { stateWords, word } from '../words.ts'
import { TaskCard, type Task } from './TaskCard.tsx'

const pollMs = 1500
const cardWidth = 480

export function Chip({ sessionId }: { sessionId: string }): ReactElement {
  const { data: task, error } = useServer('task', { id: sessionId }, pollMs)
  const [place, setPlace] = useState<CSSProperties>()
  const { tokens = 0, threshold = 1, pressure = 'calm' } = task?.context ?? {}

  function open({ currentTarget }: MouseEvent): void {
    const { top, right } = currentTarget.getBoundingClientRect()
    setPlace({
      left: Math.max(8, right - cardWidth),
      bottom: innerHeight - top + 8,
      maxHeight: top - 24,
      width: cardWidth,
    })
  }
  function showCharts(id: string): void {
    setPlace(undefined)
    view.set({ name: 'task', id })
  }
  return (
    <>
      <button type="button" className="tr tr-chip" aria-haspopup="dialog" title="Troupe" onClick={open}>
        <span data-tone={task ? stateWords(pressure).tone : undefined}>
          <Icon name="troupe" />
        </span>
        <span className="tr-clip">
          {task
            ? [`${compact(tokens)}/${compact(threshold)}`, latestOf(task)].filter(Boolean).join(' · ')
            : 'Troupe'}
        </span>
      </button>
      {place && (
        <Dialog
          look="card"
          label={t('This task', '当前任务')}
          style={place}
          onClose={() => setPlace(undefined)}
        >
          <Notice>{error}</Notice>
          {task ? (
            <TaskCard task={task} />
          ) : (
            <p>
              {t(
                'Once you send a message, this shows the size of the context, and what Troupe decides and spends.',
                '发送消息后，这里会显示上下文大小，以及 Troupe 的决策和花费。',
              )}
            </p>
          )}
          {task && (
            <Button small onClick={() => showCharts(task.id)}>
              {t('Statechart and timeline', '状态图与时间线')}
            </Button>
          )}
        </Dialog>
      )}
    </>
  )
}

function latestOf({ records, review, lessons, status }: Task): string | undefined {
  if (status === 'failedClosed') return t('Standing aside', '已停止介入')
  if (lessons.some(({ state }) => state === 'proposed')) return t('Approval needed', '待批准')
  const latest = records.findLast((record) => record.type !== 'decision' || record.topic !== 'assessment')
  if (latest === undefined) return undefined
  if (latest.type === 'replacement') return t('Compacted', '已压缩')
  return latest.topic === 'review' && review ? stateWords(review.status).text : word(latest.topic)
}
