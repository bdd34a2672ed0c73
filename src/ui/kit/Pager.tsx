import type { ReactElement, ReactNode } from 'react'
import { t } from '../language.ts'
import { Button } from './Button.tsx'

interface PagerProps {
  /** Says which part is shown. */
  label: string
  /** Each is undefined at its end. */
  onPrevious: (() => void) | undefined
  onNext: (() => void) | undefined
  children?: ReactNode
}

export function Pager({ label, onPrevious, onNext, children }: PagerProps): ReactElement {
  return (
    <div className="tr-row tr-wrap">
      <small>{label}</small>
      <Button
        small
        isRepeatable
        whyNot={!onPrevious && t('This is the first page.', '这是第一页。')}
        onClick={onPrevious}
      >
        {t('Previous', '上一页')}
      </Button>
      <Button
        small
        isRepeatable
        whyNot={!onNext && t('This is the last page.', '这是最后一页。')}
        onClick={onNext}
      >
        {t('Next', '下一页')}
      </Button>
      {children}
    </div>
  )
}
