import { useState, type ReactElement } from 'react'
import type { Input } from '../../host/web/contract.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Pager } from '../kit/Pager.tsx'
import { t } from '../language.ts'
import { useParameter, usePlace } from '../navigation.ts'
import { useServer } from '../server/queries.ts'

interface Side {
  title?: string
  choice: Input<'files'>
}

const filesAtOnce = 200
const signs = { added: '+', removed: '−', context: ' ', hunk: '' }

/** One change, or two side by side, a file at a time. */
export function DiffViewer({ sides }: { sides: Side[] }): ReactElement {
  const lists = [useServer('files', sides[0]?.choice ?? null), useServer('files', sides[1]?.choice ?? null)]
  const [chosen, setChosen] = useParameter('file')
  const [shown, setShown] = useState(filesAtOnce)
  const files = [...new Map(lists.flatMap(({ data = [] }) => data).map((file) => [file.path, file])).values()]
  const path = files.find((file) => file.path === chosen)?.path ?? files[0]?.path
  if (path === undefined)
    return (
      <Notice tone="plain">
        {lists[0]?.error ?? (lists[0]?.data && t('Nothing changed.', '没有改动。'))}
      </Notice>
    )

  return (
    <div className="tr-diff">
      <nav aria-label={t('Files', '文件')}>
        {files.slice(0, shown).map((file) => (
          <button
            key={file.path}
            type="button"
            aria-current={file.path === path}
            onClick={() => setChosen(file.path)}
          >
            <span className="tr-path">{file.path}</span>
            {sides.length === 1 && (
              <small>
                <span data-tone="good">+{file.added}</span> <span data-tone="bad">−{file.removed}</span>
              </small>
            )}
          </button>
        ))}
        {files.length > shown && (
          <Button small look="link" onClick={() => setShown(shown + filesAtOnce)}>
            {t(`${files.length - shown} more files`, `还有 ${files.length - shown} 个文件`)}
          </Button>
        )}
      </nav>
      {sides.map((side, index) => (
        <FileDiff
          key={JSON.stringify([side.choice, path])}
          side={side}
          path={path}
          isChanged={lists[index]?.data?.some((file) => file.path === path) !== false}
        />
      ))}
    </div>
  )
}

function FileDiff({
  side: { title, choice },
  path,
  isChanged,
}: {
  side: Side
  path: string
  isChanged: boolean
}): ReactElement {
  // The offsets of the pages visited so far. Only the last page is rendered, so a huge file costs no more
  // than a small one.
  const [offsets, setOffsets] = usePlace(`lines-${choice.name ?? ''}`, path)
  const offset = offsets.at(-1) ?? 0
  const { data, error, isOutdated } = useServer('diff', { ...choice, path, offset }, { keepsPrevious: true })
  const end = offset + (data?.lines.length ?? 0)
  return (
    <figure>
      <figcaption className="tr-row tr-wrap">
        <code className="tr-grow">{title ? `${title} — ${path}` : path}</code>
        {data && data.total > data.lines.length && (
          <Pager
            label={t(
              `Lines ${offset + 1}–${end} of ${data.total}`,
              `第 ${offset + 1}–${end} 行，共 ${data.total} 行`,
            )}
            onPrevious={offset > 0 ? () => setOffsets(offsets.slice(0, -1)) : undefined}
            onNext={end < data.total ? () => isOutdated || setOffsets([...offsets, end]) : undefined}
          />
        )}
      </figcaption>
      <Notice>{error}</Notice>
      {data?.total === 0 && (
        <p className="tr-muted">
          {isChanged
            ? t('A binary or empty file, or a change of mode.', '二进制文件、空文件，或仅权限有变化。')
            : t('It did not change this file.', '未改动此文件。')}
        </p>
      )}
      <div key={offset} className="tr-scroll" tabIndex={0}>
        <table>
          <tbody>
            {data?.lines.map(({ kind, before, after, text }, index) => (
              <tr key={index} data-kind={kind}>
                <td>{before}</td>
                <td>{after}</td>
                <td data-sign={signs[kind]}>{text}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </figure>
  )
}
