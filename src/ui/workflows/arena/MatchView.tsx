import type { ReactElement } from 'react'
import { Notice } from '../../kit/basics.tsx'
import { t } from '../../language.ts'
import { say } from '../../messages/say.ts'
import { Guidance } from '../../page/Guidance.tsx'
import { CrossTests } from './CrossTests.tsx'
import type { Match } from './match.ts'
import { Scoreboard } from './Scoreboard.tsx'
import { Standings } from './Standings.tsx'

export function MatchView({ run }: { run: Match }): ReactElement {
  const hidden = run.hiddenFiles.join(', ')
  return (
    <>
      {run.extensions.map(({ text, from }, index) => (
        <Notice key={index} tone="plain">
          {from === null
            ? t(`Round ${index + 2}: `, `第 ${index + 2} 轮：`)
            : t(
                `Round ${index + 2}, from the result of ${from}: `,
                `第 ${index + 2} 轮（从 ${from} 的结果开始）：`,
              )}
          {text}
        </Notice>
      ))}
      <Notice tone={run.winner === null ? 'warn' : 'plain'}>{say(run.grounds)}</Notice>
      <Scoreboard match={run} />
      {hidden && (
        <small className="tr-prose">
          {t(`Only the final runs have the hidden tests: ${hidden}`, `只有最终运行包含隐藏测试：${hidden}`)}
        </small>
      )}
      <CrossTests match={run} />
      <Opinions match={run} />
      <Guidance run={run} />
      {run.status === 'completed' && <Standings repository={run.repository} />}
    </>
  )
}

function Opinions({ match: { opinions, judge } }: { match: Match }): ReactElement | null {
  if (opinions.length === 0) return null
  return (
    <section className="tr-stack">
      <h3>{t(`The opinions of ${judge}`, `${judge} 的意见`)}</h3>
      {opinions.map(({ shown: [a, b], preferred, reasons, problem }, index) => (
        <div key={index}>
          <strong>
            {t(`It saw ${a} as A and ${b} as B. `, `它看到的 A 是 ${a}，B 是 ${b}。`)}
            {say(problem) ||
              (preferred === null
                ? t('It preferred neither.', '它没有偏好。')
                : t(`It preferred ${preferred}.`, `它选择了 ${preferred}。`))}
          </strong>
          <p className="tr-prose">{reasons}</p>
        </div>
      ))}
    </section>
  )
}
