import { useState, type CSSProperties, type MouseEvent, type ReactElement } from 'react'
import { compact } from '../format.ts'
import { Icon, Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Dialog } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { goTo } from '../navigation.ts'
import { useIsConnected } from '../server/api.ts'
import { NoAnswerNotice } from '../server/NoAnswerNotice.tsx'
import { useServer } from '../server/queries.ts'
import { stateWords, word, type Tone } from '../words.ts'
import { compacts, jevTroubleIn, type Task } from './task.ts'
import { TaskCard } from './TaskCard.tsx'

const pollMs = 1500
const cardWidth = 480

export function Chip({ sessionId }: { sessionId: string }): ReactElement {
  const { data: task, error } = useServer('task', { id: sessionId }, { everyMs: pollMs })
  const [place, setPlace] = useState<CSSProperties>()
  const isConnected = useIsConnected()
  const news = isConnected ? task && latestOf(task) : stateWords('unknown').text

  function open({ currentTarget }: MouseEvent): void {
    const { top, right } = currentTarget.getBoundingClientRect()
    const width = Math.min(cardWidth, innerWidth - 16)
    setPlace({
      left: Math.max(8, right - width),
      bottom: innerHeight - top + 8,
      maxHeight: top - 24,
      width,
    })
  }
  function showCharts(id: string): void {
    setPlace(undefined)
    goTo(`turns/${id}`)
  }
  return (
    <>
      <button type="button" className="tr tr-chip" aria-haspopup="dialog" title="Troupe" onClick={open}>
        <span data-tone={task ? toneOf(task) : undefined}>
          <Icon name="troupe" />
        </span>
        <span className="tr-clip">{task ? [sizeOf(task), news].filter(Boolean).join(' · ') : 'Troupe'}</span>
      </button>
      {place && (
        <Dialog
          look="card"
          label={t('This task', '当前任务')}
          style={place}
          onClose={() => setPlace(undefined)}
        >
          <NoAnswerNotice />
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

/** The threshold means nothing in a mode that does not compact. */
function sizeOf(task: Task): string | undefined {
  const { context } = task
  if (context === null) return undefined
  return compacts(task) ? `${compact(context.tokens)}/${compact(context.threshold)}` : compact(context.tokens)
}

/** On a phone the chip is only its icon, so the colour must call for a look. */
function toneOf(task: Task): Tone {
  if (task.status === 'failedClosed' || jevTroubleIn(task) !== undefined) return 'bad'
  if (task.interrupted || task.lessons.some(({ state }) => state === 'proposed')) return 'warn'
  return task.context && compacts(task) ? stateWords(task.context.pressure).tone : 'plain'
}

function latestOf(task: Task): string | undefined {
  const { records, review, lessons, status } = task
  if (status === 'failedClosed') return t('Standing aside', '已停止介入')
  if (task.interrupted) return stateWords('interrupted').text
  if (task.isReviewing) return stateWords('reviewing').text
  if (lessons.some(({ state }) => state === 'proposed')) return t('Approval needed', '待批准')
  if (jevTroubleIn(task) !== undefined) return t('Jev failed', 'Jev 出错')
  const latest = records.findLast((record) => record.type !== 'decision' || record.topic !== 'assessment')
  if (latest === undefined) return undefined
  if (latest.type === 'replacement') return t('Compacted', '已压缩')
  return latest.topic === 'review' && review ? stateWords(review.status).text : word(latest.topic)
}
