import type { ReactElement } from 'react'
import { compact, figure } from '../format.ts'
import { Section, Status } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { word } from '../words.ts'
import { compacts, type Task } from './task.ts'

export function ContextSize({ task }: { task: Task }): ReactElement | null {
  const { context, replacement } = task
  if (context === null) return null
  const [tokens, threshold, ceiling] = [context.tokens, context.threshold, context.ceiling].map(figure)
  return (
    <Section title={t('Context', '上下文')}>
      {compacts(task) ? (
        <>
          <div className="tr-row">
            <progress
              className="tr-grow"
              value={context.tokens}
              max={context.ceiling}
              aria-label={t('Context', '上下文')}
            />
            <Status of={context.pressure} />
          </div>
          <small>
            {t(
              `${tokens} tokens. From ${threshold}, Troupe shrinks it if that pays. From ${ceiling}, it does so whenever enough can go.`,
              `${tokens} token。达到 ${threshold} 后，Troupe 会在划算时压缩；达到 ${ceiling} 后，只要有足够内容可移除就会压缩。`,
            )}
          </small>
        </>
      ) : (
        <small>
          {t(
            `${tokens} tokens. In this mode, Troupe leaves the context to dsh.`,
            `${tokens} token。在此模式下，Troupe 把上下文交由 dsh 管理。`,
          )}
        </small>
      )}
      {replacement && <LastCompaction replacement={replacement} />}
    </Section>
  )
}

function LastCompaction({ replacement }: { replacement: NonNullable<Task['replacement']> }): ReactElement {
  const { tokensBefore, tokensAfter, kept, archived, method } = replacement
  const sizes = `${compact(tokensBefore)} → ${compact(tokensAfter)}`
  const sources = [...new Set(kept.map(({ source }) => source))]
  return (
    <details>
      <summary>
        {t(
          `Last compaction by Troupe, by ${method}: ${sizes}`,
          `Troupe 上次压缩（${word(method)}）：${sizes}`,
        )}
      </summary>
      {sources.length > 0 && (
        <>
          <small>
            {t(`Kept: ${kept.length}, from these sources.`, `保留 ${kept.length} 段，来源如下。`)}
          </small>
          <ul className="tr-files" tabIndex={0}>
            {sources.map((source) => (
              <li key={source}>
                <code>{source}</code>
              </li>
            ))}
          </ul>
        </>
      )}
      <small>
        {t(
          `Archived: ${archived}. The agent can bring them back with recall.`,
          `归档 ${archived} 段，代理可以用 recall 取回。`,
        )}
      </small>
    </details>
  )
}
