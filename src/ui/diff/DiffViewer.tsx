import { useState, type ReactElement } from 'react'
import type { Input } from '../../host/web/contract.ts'
import { useServer } from '../hooks.ts'
import { Button, Notice } from '../kit/basics.tsx'
import { t } from '../language.ts'

interface Side {
  title?: string
  choice: Input<'files'>
}

const filesAtOnce = 200
const signs = { added: '+', removed: '−', context: ' ', hunk: '' }

/** One change, or two side by side, a file at a time. */
export function DiffViewer({ sides }: { sides: Side[] }): ReactElement {
  const lists = [useServer('files', sides[0]?.choice ?? null), useServer('files', sides[1]?.choice ?? null)]
  const [chosen, setChosen] = useState<string>()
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
            title={file.path}
            onClick={() => setChosen(file.path)}
          >
            <span className="tr-clip">{file.path}</span>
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
  const [offsets, setOffsets] = useState([0])
  const offset = offsets.at(-1) ?? 0
  const { data, error } = useServer('diff', { ...choice, path, offset })
  const end = offset + (data?.lines.length ?? 0)
  return (
    <figure>
      <figcaption className="tr-row">
        <code className="tr-clip tr-grow">{title ? `${title} — ${path}` : path}</code>
        {data && data.total > data.lines.length && (
          <>
            <small>
              {t(
                `Lines ${offset + 1}–${end} of ${data.total}`,
                `第 ${offset + 1}–${end} 行，共 ${data.total} 行`,
              )}
            </small>
            <Button small disabled={offset === 0} onClick={() => setOffsets(offsets.slice(0, -1))}>
              {t('Previous', '上一页')}
            </Button>
            <Button small disabled={end >= data.total} onClick={() => setOffsets([...offsets, end])}>
              {t('Next', '下一页')}
            </Button>
          </>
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
      <div className="tr-scroll" tabIndex={0}>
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
