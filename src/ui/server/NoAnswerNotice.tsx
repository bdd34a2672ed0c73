import type { ReactElement } from 'react'
import { Notice } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { useIsConnected } from './api.ts'

export function NoAnswerNotice(): ReactElement {
  const text = t(
    'dsh is not answering, so what you see may be out of date. Check that it is running.',
    'dsh 没有响应，显示的内容可能已过时。请确认它正在运行。',
  )
  return <Notice>{!useIsConnected() && text}</Notice>
}
