import type { ReactElement } from 'react'
import { duration } from '../../format.ts'
import { Output, Tag } from '../../kit/basics.tsx'
import { t } from '../../language.ts'
import { FoldedLog } from '../../logs/CommandLog.tsx'
import { say } from '../../messages/say.ts'
import type { Match } from './match.ts'

type Check = Match['baseChecks'][number]

export function Ticks({ checks }: { checks: Check[] }): ReactElement {
  return (
    <>
      {checks.map(({ command, passed, flakyOn }, index) => (
        <span
          key={index}
          className="tr-tick"
          data-tone={flakyOn === 'base' ? 'warn' : passed ? 'good' : 'bad'}
          title={command}
          role="img"
          aria-label={`${command}: ${passed ? t('passed', '通过') : t('failed', '失败')}`}
        >
          {passed ? '✓' : '✕'}
        </span>
      ))}
    </>
  )
}

export function Checks({ id, checks }: { id: string; checks: Check[] }): ReactElement {
  return (
    <div className="tr-stack">
      {checks.map((check, index) => (
        <details key={index} open={!check.passed}>
          <summary>
            <Ticks checks={[check]} /> <code>{check.command}</code>{' '}
            <small>
              ×{check.weight} · {duration(check.ms)} {say(check.failure)}
            </small>{' '}
            {check.change && (
              <Tag tone={check.passed ? 'good' : 'bad'}>
                {check.passed ? t('fixed', '已修复') : t('broke', '被破坏')}
              </Tag>
            )}{' '}
            <Evidence check={check} />
          </summary>
          <div className="tr-stack">
            <Output text={say(check.output) || t('It printed nothing.', '没有输出。')} />
            <FoldedLog key={check.log} id={id} name={check.log} label={t('The whole log', '完整日志')} />
          </div>
        </details>
      ))}
    </div>
  )
}

function Evidence({ check: { tests, finalRuns, flakyOn } }: { check: Check }): ReactElement {
  const [passes, runs] = [finalRuns.filter(Boolean).length, finalRuns.length]
  return (
    <>
      {tests !== null && <Tag>{t(`tests: ${tests}`, `${tests} 个测试`)}</Tag>}{' '}
      {runs > 0 && <Tag>{t(`final runs passed: ${passes}/${runs}`, `最终运行通过：${passes}/${runs}`)}</Tag>}{' '}
      {flakyOn !== null && (
        <Tag tone="warn">
          {flakyOn === 'base'
            ? t('flaky on the base, so it decides nothing', '在基线上不稳定，不参与评判')
            : t('flaky with this change', '在此改动下不稳定')}
        </Tag>
      )}
    </>
  )
}
