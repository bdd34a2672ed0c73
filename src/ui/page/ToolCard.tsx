import type { ReactElement } from 'react'
import { Icon, Notice, Status } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { goTo } from '../navigation.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { workflows } from '../workflows/table.ts'
import { Progress, RunStatus } from './RunStatus.tsx'

/** A call that is under way, or one with its result. */
type Block = { callId: string } & (
  | { argsRaw: string; time: number }
  | {
      call: { argsRaw: string } | null
      callTime: number | null
      content: { text?: string }[]
      isError: boolean
    }
)

export function ToolCard({
  toolName,
  sessionId,
  block,
}: {
  toolName: string
  sessionId: string
  block: Block
}): ReactElement {
  const { objective, resume_run_id } = argumentsOf('argsRaw' in block ? block.argsRaw : block.call?.argsRaw)
  const result = 'content' in block ? block.content.map(({ text = '' }) => text).join('\n') : undefined
  const hasFailed = 'isError' in block && block.isError
  // A call that waits for its run names it only at the end, and never if it is stopped. The server knows its run.
  const id = resume_run_id ?? (hasFailed ? undefined : /^Run (r-\w+)/.exec(result ?? '')?.[1])
  const time = ('callTime' in block ? block.callTime : block.time) ?? 0
  const { data: run } = useServer(
    'card',
    { id, sessionId, callId: block.callId, time },
    { everyMs: 2 * everySecond, keepsPrevious: true },
  )
  const wasRefused = hasFailed && (run === null || resume_run_id !== undefined)

  return (
    <div className="tr tr-panel tr-tool">
      <div className="tr-row tr-wrap">
        <Icon name="troupe" />
        <strong>
          {
            Object.values(workflows)
              .find((views) => views.toolName === toolName)
              ?.words().title
          }
        </strong>
        <span className="tr-clip tr-grow tr-muted">{run ? say(run.objective) : objective}</span>
        {run === null && id !== undefined && !hasFailed && <Status of="discarded" />}
        {run && (
          <>
            <RunStatus run={run} />
            <Progress run={run} />
            <Button small onClick={() => goTo(run.id)}>
              {t('Open', '打开')}
            </Button>
          </>
        )}
      </div>
      <Notice>{wasRefused && result}</Notice>
    </div>
  )
}

/** A model's arguments may be half streamed, or of any type. */
function argumentsOf(raw = ''): { objective?: string; resume_run_id?: string } {
  try {
    return Object.fromEntries(
      Object.entries(JSON.parse(raw) as object).filter(
        ([, value]) => typeof value === 'string' && value !== '',
      ),
    )
  } catch {
    return {}
  }
}
