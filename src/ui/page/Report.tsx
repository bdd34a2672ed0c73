import type { ReactElement } from 'react'
import { Notice, Output } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { useAction } from '../server/actions.ts'
import { call } from '../server/api.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { workflows } from '../workflows/table.ts'
import type { Run } from './run.ts'

const formats = { md: 'Markdown', tsv: 'TSV', json: 'JSON' }

export function Report({ run: { id, kind } }: { run: Run }): ReactElement {
  const { data = '', error } = useServer('report', { id, format: 'md' }, { everyMs: 5 * everySecond })
  const action = useAction()
  async function download(format: keyof typeof formats): Promise<void> {
    const href = URL.createObjectURL(new Blob([await call('report', { id, format }), '\n']))
    Object.assign(document.createElement('a'), { href, download: `${id}.${format}` }).click()
    URL.revokeObjectURL(href)
  }
  return (
    <>
      <div className="tr-row tr-wrap">
        <Button small onClick={() => action.run(() => navigator.clipboard.writeText(data))}>
          {t('Copy', '复制')}
        </Button>
        {(['md', ...workflows[kind].dataFormats] as const).map((format) => (
          <Button small key={format} onClick={() => action.run(() => download(format))}>
            {t('Download', '下载')} {formats[format]}
          </Button>
        ))}
      </div>
      <Notice>{action.error ?? error}</Notice>
      <small>
        {t(
          'This is the text that `troupe report` prints, for a pull request.',
          '这是 `troupe report` 输出的英文文本，可用于 pull request。',
        )}
      </small>
      <Output text={data} />
    </>
  )
}
