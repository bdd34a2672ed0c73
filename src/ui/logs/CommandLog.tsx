import { useState, type ReactElement } from 'react'
import { Notice, Output } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Pager } from '../kit/Pager.tsx'
import { t } from '../language.ts'
import { usePlace } from '../navigation.ts'
import { useServer } from '../server/queries.ts'

/** A command's whole log, a page at a time. */
export function CommandLog({ id, name }: { id: string; name: string }): ReactElement {
  const [[wanted = 1], setPlace] = usePlace(`page-${name}`, id)
  const setWanted = (page: number): void => setPlace([page])
  const { data, error } = useServer('log', { id, name, page: wanted }, { keepsPrevious: true })
  if (data === undefined) return <Notice tone="plain">{error}</Notice>
  const { page, pages, text } = data
  return (
    <div className="tr-stack">
      {pages > 1 && (
        <Pager
          label={t(`Page ${page} of ${pages}`, `第 ${page} 页，共 ${pages} 页`)}
          onPrevious={wanted > 1 ? () => setWanted(wanted - 1) : undefined}
          onNext={wanted < pages ? () => setWanted(wanted + 1) : undefined}
        >
          <Button
            small
            whyNot={wanted >= pages && t('This is the last page.', '这是最后一页。')}
            onClick={() => setWanted(pages)}
          >
            {t('Last', '末页')}
          </Button>
        </Pager>
      )}
      <Output key={page} text={text} />
    </div>
  )
}

/** The log is read only once it is opened. */
export function FoldedLog({ id, name, label }: { id: string; name: string; label: string }): ReactElement {
  const [isOpen, setOpen] = useState(false)
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && <CommandLog id={id} name={name} />}
    </details>
  )
}
