import type { ReactElement } from 'react'
import { DiffViewer } from '../../diff/DiffViewer.tsx'
import { figure } from '../../format.ts'
import { Notice } from '../../kit/basics.tsx'
import { Confirm } from '../../kit/Dialog.tsx'
import { t } from '../../language.ts'
import { FoldedLog } from '../../logs/CommandLog.tsx'
import { say } from '../../messages/say.ts'
import { goTo } from '../../navigation.ts'
import { Apply } from '../../page/Apply.tsx'
import { isFinal } from '../../page/run.ts'
import { call } from '../../server/api.ts'
import { useServer } from '../../server/queries.ts'
import type { Research } from './research.ts'

interface AttemptProps {
  run: Research
  number: number
}

export function Attempt({ run, number }: AttemptProps): ReactElement {
  const { id } = run
  const { data, error } = useServer('attempt', { id, number })
  if (data === undefined) return <Notice>{error}</Notice>
  const { hypothesis, reason, outcome, otherMetrics, commit, parentNumber, leftOut, logNames } = data
  const names = leftOut.map(say).join(', ')
  const facts = [
    say(reason),
    parentNumber
      ? t(`It started from attempt ${parentNumber}.`, `它从第 ${parentNumber} 次尝试开始。`)
      : t('It started from the baseline.', '它从基线开始。'),
    ...(names === '' ? [] : [t(`Left out: ${names}.`, `未纳入：${names}。`)]),
    ...Object.entries(otherMetrics).map(([name, value]) => `${name} = ${figure(value)}`),
  ]
  return (
    <div className="tr-stack">
      <p className="tr-prose">{hypothesis}</p>
      <Notice tone={outcome === 'failed' ? 'warn' : 'plain'}>{facts.join('\n')}</Notice>
      {commit !== null && (
        <>
          <div className="tr-row tr-wrap">
            <Compare run={run} number={number} />
            <Keep run={run} number={number} />
            <Apply
              run={run}
              attempt={number}
              isBest={run.verdict === 'improved' && commit === run.bestCommit}
            />
          </div>
          <DiffViewer sides={[{ choice: { id, name: String(number) } }]} />
        </>
      )}
      {logNames.map((name) => (
        <FoldedLog key={name} id={id} name={name} label={name} />
      ))}
    </div>
  )
}

function Compare({ run, number }: AttemptProps): ReactElement {
  const request = { repository: run.repository, evaluator_id: run.id, base: String(number) }
  return (
    <Confirm
      label={t('Measure again', '重新测量')}
      question={t(`Measure attempt ${number} again?`, `重新测量第 ${number} 次尝试？`)}
      verb={t('Measure', '测量')}
      onConfirm={async () => goTo((await call('start', { kind: 'compare', request })).id)}
    >
      <p>
        {t(
          'This starts a comparison of the attempt with the best of its time. It uses no model, and does not change this run.',
          '这会启动一次比较，将该尝试与当时的最佳结果对比。不使用模型，也不会改变本次运行。',
        )}
      </p>
    </Confirm>
  )
}

function Keep({ run, number }: AttemptProps): ReactElement | null {
  if (run.kept.at(-1) === number && run.verdict !== 'unverified') return null
  return (
    <Confirm
      label={t('Keep', '保留')}
      question={t(`Make attempt ${number} the best?`, `将第 ${number} 次尝试设为最佳？`)}
      verb={t('Keep', '保留')}
      onConfirm={() => call('keep', { id: run.id, number })}
    >
      <p>
        {t(
          'It is marked as kept by hand. Kept attempts that it does not build on are no longer kept. ',
          '它会被标记为手动保留。它未包含的已保留尝试将不再保留。',
        )}
        {isFinal(run)
          ? t('The run then verifies it, with no model.', '随后运行会验证它，不使用模型。')
          : t('The next attempts start from it.', '后续尝试将从它开始。')}
      </p>
    </Confirm>
  )
}
