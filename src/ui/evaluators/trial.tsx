// Trying an evaluator on the working tree.
import { useEffect, useRef, type ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { figure, metricTitle } from '../format.ts'
import { Notice } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { useAction } from '../server/actions.ts'
import { call } from '../server/api.ts'

interface Trial {
  run: (id: string) => void
  whyNot: string | undefined
  outcome: ReactElement
}

/** A trial is stopped, and its outcome cleared, when the repository or `evaluator` changes. */
export function useTrial(repository: string, evaluator: unknown): Trial {
  const inputs = JSON.stringify([repository, evaluator])
  const { run, whyNot, result, error } = useAction<Output<'check'>>(inputs)
  const stop = useRef<AbortController>()
  useEffect(() => () => stop.current?.abort(), [inputs])
  const outcome = whyNot ? (
    <Notice tone="plain">{t('Measuring your working tree…', '正在测量你的工作区…')}</Notice>
  ) : error ? (
    <Notice>{error}</Notice>
  ) : (
    <Reading report={result} />
  )
  return {
    run: (id) => run(() => call('check', { id, repository }, (stop.current = new AbortController()).signal)),
    whyNot,
    outcome,
  }
}

function Reading({ report }: { report?: Output<'check'> }): ReactElement | null {
  if (report === undefined) return null
  const { baseline, noise, measurements, reason, notes, holdoutBaseline } = report
  const onHoldout =
    holdoutBaseline === null
      ? []
      : [t(`On the hold-out it is ${figure(holdoutBaseline)}.`, `在留出集上为 ${figure(holdoutBaseline)}。`)]
  if (baseline === null) return <Notice>{say(reason)}</Notice>
  const spread = noise
    ? t(
        `It is noisy, with a deviation of ${figure(noise)} in ${measurements} runs.`,
        `存在噪声，${measurements} 次测量的标准差为 ${figure(noise)}。`,
      )
    : noise === null
      ? t('It was measured once, so its noise is not known.', '只测量了一次，因此噪声未知。')
      : t(`It was the same in ${measurements} runs.`, `${measurements} 次测量结果相同。`)
  return (
    <Notice tone="good">
      {[`${metricTitle(report)} = ${figure(baseline)}. ${spread}`, ...onHoldout, ...notes.map(say)].join(
        '\n',
      )}
    </Notice>
  )
}
