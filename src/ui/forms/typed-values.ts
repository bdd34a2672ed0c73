// From what a person typed to a request's values.

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}

const plain = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i
const grouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/

/**
 * Text that is not plainly one number is returned unchanged, so that the server refuses it by its field.
 * "1,500" is 1500 only where a fraction is impossible, and "32.000" is refused there, as some write 32000 so.
 */
export function numberOf(text: string, kind: 'whole' | 'decimal'): number | undefined {
  const bare = text.normalize('NFKC').trim().replace(/^\$/, '').replace('−', '-')
  if (text.trim() === '') return undefined
  const isAmbiguous = (kind === 'whole' ? /^[1-9]\d{0,2}\.\d{3}$/ : /^[-+]?\d+,\d+$/).test(bare)
  const value = Number(bare.replaceAll(',', ''))
  return !isAmbiguous && (plain.test(bare) || grouped.test(bare)) && Number.isFinite(value)
    ? value
    : (text as never)
}
