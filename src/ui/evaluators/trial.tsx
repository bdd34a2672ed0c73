// Trying an evaluator on the working tree.
import { useState, type ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { call } from '../api.ts'
import { figure } from '../format.ts'
import { useAction } from '../hooks.ts'
import { Notice } from '../kit/basics.tsx'
import { t } from '../language.ts'

export function useTrial(repository: string): {
  run: (idOf: () => Promise<string>) => void
  isBusy: boolean
  outcome: ReactElement
} {
  const [report, setReport] = useState<Output<'check'>>()
  const { run, isBusy, error } = useAction()
  const outcome = isBusy ? (
    <Notice tone="plain">{t('Measuring your working tree…', '正在测量你的工作区…')}</Notice>
  ) : error ? (
    <Notice>{error}</Notice>
  ) : (
    <Reading report={report} />
  )
  return {
    run: (idOf) => run(async () => setReport(await call('check', { id: await idOf(), repository }))),
    isBusy,
    outcome,
  }
}

function Reading({ report }: { report?: Output<'check'> }): ReactElement | null {
  if (report === undefined) return null
  const { metricName, baseline, noise, measurements, reason, notes } = report
  if (baseline === null) return <Notice>{reason}</Notice>
  const spread = noise
    ? t(
        `It is noisy, with a deviation of ${figure(noise)} in ${measurements} runs.`,
        `存在噪声，${measurements} 次测量的标准差为 ${figure(noise)}。`,
      )
    : noise === null
      ? t('It was measured once, so its noise is not known.', '只测量了一次，因此噪声未知。')
      : t(`It was the same in ${measurements} runs.`, `${measurements} 次测量结果相同。`)
  return (
    <Notice tone="good">{[`${metricName} = ${figure(baseline)}. ${spread}`, ...notes].join('\n')}</Notice>
  )
}
