import Table from 'cli-table3'

const borders = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
]

export function table(head: string[], rows: string[][]): string {
  const grid = new Table({
    head,
    chars: { ...Object.fromEntries(borders.map((border) => [border, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  })
  grid.push(...rows)
  return grid.toString().replaceAll(/ +$/gm, '')
}

export function json(value: unknown): string {
  return JSON.stringify(value, null, 2)
}

export function shortTime(iso: string): string {
  return new Date(iso).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' })
}
