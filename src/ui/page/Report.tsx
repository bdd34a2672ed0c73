import type { ReactElement } from 'react'
import { call } from '../api.ts'
import { useAction, useServer } from '../hooks.ts'
import { Button, Notice, Output } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { workflows } from '../workflows/table.ts'
import type { Run } from './run.ts'

const formats = { md: 'Markdown', tsv: 'TSV', json: 'JSON' }

export function Report({ run: { id, kind } }: { run: Run }): ReactElement {
  const { data = '', error } = useServer('report', { id, format: 'md' }, 5000)
  const action = useAction()
  async function download(format: keyof typeof formats): Promise<void> {
    const href = URL.createObjectURL(new Blob([await call('report', { id, format }), '\n']))
    Object.assign(document.createElement('a'), { href, download: `${id}.${format}` }).click()
    URL.revokeObjectURL(href)
  }
  return (
    <>
      <div className="tr-row">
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
      <Output text={data} />
    </>
  )
}
