import { useState, type ReactElement } from 'react'
import { Notice } from '../kit/basics.tsx'
import { Confirm } from '../kit/Dialog.tsx'
import { Checkbox } from '../kit/inputs.tsx'
import { t } from '../language.ts'
import { call } from '../server/api.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { titleOf, type Run } from './run.ts'

interface ApplyProps {
  run: Run
  /** A contestant. */
  name?: string
  /** That contestant's model. */
  model?: string
  setAside?: string[]
  /** Its code is no use without its changes to the tests. */
  takesSetAside?: boolean
  /** For a run whose best result can still change. Only this one is applied. */
  best?: { attempt: number; commit: string }
  /** One attempt of a research run, whatever became of it. */
  attempt?: number
  isBest: boolean
}

export function Apply({
  run,
  name,
  model,
  setAside = [],
  takesSetAside = false,
  best,
  attempt,
  isBest,
}: ApplyProps): ReactElement {
  const [chosen, setIncluded] = useState<boolean>()
  const includeSetAside = chosen ?? takesSetAside
  const [replaceCommitted, setReplacing] = useState(false)
  const choice = {
    id: run.id,
    name: name ?? attempt?.toString(),
    includeSetAside,
    replaceCommitted,
    expected: best?.commit,
  }
  const upTo = attempt ?? best?.attempt
  const question =
    name === undefined
      ? t(
          `Apply "${titleOf(run)}" up to attempt ${upTo}?`,
          `应用“${titleOf(run)}”截至第 ${upTo} 次尝试的结果？`,
        )
      : t(`Apply the change of ${name} (${model})?`, `应用 ${name}（${model}）的改动？`)
  return (
    <Confirm
      look={isBest ? 'primary' : 'outline'}
      label={t('Apply', '应用')}
      question={question}
      verb={t('Apply', '应用')}
      inputs={choice}
      onConfirm={() => call('apply', choice)}
    >
      <p>
        {t(
          'These files change in your working tree. Nothing is committed, and you can undo it.',
          '以下文件将在你的工作区中被修改。不会产生提交，也可以撤销。',
        )}
      </p>
      <code className="tr-muted">{run.repository}</code>
      <Files choice={choice} />
      <Notice tone="warn">
        {!isBest &&
          (name === undefined
            ? attempt === undefined
              ? t('This run has not shown a gain.', '这次运行尚未证明有提升。')
              : t('This attempt is not a verified gain.', '这次尝试不是经过验证的提升。')
            : t('This is not the winner.', '这不是胜出者。'))}
      </Notice>
      {name !== undefined && run.appliedResult !== null && run.appliedResult.name !== name && (
        <Checkbox
          label={t(
            `Take out the work of ${run.appliedResult.name} even where it is committed`,
            `即使 ${run.appliedResult.name} 的改动已提交，也将其移除`,
          )}
          checked={replaceCommitted}
          onChange={setReplacing}
        />
      )}
      {setAside.length > 0 && (
        <Checkbox
          label={t(
            `With what was set aside: ${setAside.join(', ')}`,
            `包含被搁置的改动：${setAside.join(', ')}`,
          )}
          checked={includeSetAside}
          onChange={setIncluded}
        />
      )}
    </Confirm>
  )
}

function Files({ choice }: { choice: { id: string } }): ReactElement {
  const { data, error } = useServer('previewApply', choice, { everyMs: 5 * everySecond })
  const leftOut = data?.setAside.join(', ')
  const committed = data?.committed.join(', ')
  return (
    <>
      <ul className="tr-files" tabIndex={0}>
        {data?.paths.map((path) => (
          <li key={path}>
            <code>{path}</code>
          </li>
        ))}
      </ul>
      <Notice>{error}</Notice>
      <Notice tone="warn">
        {leftOut &&
          t(`Left out: the changes that were set aside in ${leftOut}.`, `不包含 ${leftOut} 中被搁置的改动。`)}
      </Notice>
      <Notice tone="warn">
        {committed &&
          t(
            `Another result stays in ${committed}, because you have committed it. The two were never checked together.`,
            `另一个结果已提交，因此仍保留在 ${committed} 中。两者从未一起检查过。`,
          )}
      </Notice>
    </>
  )
}
