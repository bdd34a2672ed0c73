import type { ReactElement } from 'react'
import { Tag } from '../../kit/basics.tsx'
import { t } from '../../language.ts'
import type { Research } from './research.ts'

export function ProposerNotes({ notes }: { notes: Research['proposerNotes'] }): ReactElement | null {
  if (notes.length === 0) return null
  return (
    <details open>
      <summary>{t("The agents' notes", '代理的笔记')}</summary>
      <div className="tr-stack">
        {notes.map(({ number, kind, text, attempt, earlierRun }) => (
          <p key={number} className="tr-prose">
            <Tag>{kind === 'learned' ? t('Learned', '已了解') : t('To try next', '下一步')}</Tag> {text}{' '}
            <small>
              {earlierRun === null
                ? t(`Attempt ${attempt}`, `第 ${attempt} 次尝试`)
                : t(`From run ${earlierRun}`, `来自运行 ${earlierRun}`)}
            </small>
          </p>
        ))}
      </div>
    </details>
  )
}
