import type { ReactElement } from 'react'
import { everySecond, useServer } from '../hooks.ts'
import { Button, Icon, Notice, Status } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { view } from '../navigation.ts'
import { workflows } from '../workflows/table.ts'
import { stateOf } from './run.ts'
import { Progress } from './RunList.tsx'

/** A call that is under way, or one with its result. */
type Block =
  | { argsRaw: string; time: number }
  | { call: { argsRaw: string } | null; content: { text?: string }[]; isError: boolean }

export function ToolCard({ toolName, block }: { toolName: string; block: Block }): ReactElement {
  const { objective, resume_run_id } = argumentsOf('argsRaw' in block ? block.argsRaw : block.call?.argsRaw)
  const result = 'content' in block ? block.content.map(({ text = '' }) => text).join('\n') : undefined
  const failure = 'isError' in block && block.isError ? result : undefined
  // A call that waits for its run has no id to show until the end, so the run is found by its objective.
  const recent = useServer(
    'runs',
    'time' in block && result === undefined ? { most: 10 } : null,
    everySecond,
  ).data
  const own = recent?.findLast(
    (run) =>
      'time' in block &&
      Date.parse(run.createdAt) >= block.time &&
      objective?.trim().startsWith(run.objective.slice(0, 200)),
  )
  const id =
    failure === undefined ? (/^Run (r-\w+)/.exec(result ?? '')?.[1] ?? resume_run_id ?? own?.id) : undefined
  const { data: run } = useServer('line', id === undefined ? null : { id }, 2 * everySecond)

  return (
    <div className="tr tr-panel tr-tool">
      <div className="tr-row">
        <Icon name="troupe" />
        <strong>
          {
            Object.values(workflows)
              .find((views) => views.toolName === toolName)
              ?.words().title
          }
        </strong>
        <span className="tr-clip tr-grow tr-muted">{run?.objective ?? objective}</span>
        {run && (
          <>
            <Status of={stateOf(run)} />
            <Progress run={run} />
            <Button small onClick={() => view.set({ name: 'run', id: run.id })}>
              {t('Open', '打开')}
            </Button>
          </>
        )}
      </div>
      <Notice>{failure}</Notice>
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
