import type { ReactElement, ReactNode } from 'react'
import { t } from '../language.ts'
import { Button, Icon } from './basics.tsx'

interface RowsProps<Row> {
  legend: string
  rows: Row[]
  onChange: (rows: Row[]) => void
  bounds: [least: number, most: number]
  fresh: Row
  addLabel: string
  children: (row: Row, change: (row: Row) => void, index: number) => ReactNode
}

export function Rows<Row>({
  legend,
  rows,
  onChange,
  bounds: [least, most],
  fresh,
  addLabel,
  children,
}: RowsProps<Row>): ReactElement {
  return (
    <fieldset className="tr-rows">
      <legend>{legend}</legend>
      {rows.map((row, index) => (
        <div key={index} className="tr-row">
          {children(row, (changed) => onChange(rows.map((one, at) => (at === index ? changed : one))), index)}
          <Button
            small
            look="ghost"
            aria-label={t('Remove', '移除')}
            disabled={rows.length <= least}
            onClick={() => onChange(rows.filter((_, at) => at !== index))}
          >
            <Icon name="close" />
          </Button>
        </div>
      ))}
      <Button small look="link" disabled={rows.length >= most} onClick={() => onChange([...rows, fresh])}>
        + {addLabel}
      </Button>
    </fieldset>
  )
}
