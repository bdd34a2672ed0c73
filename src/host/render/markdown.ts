import { oneLine } from '../../actors/base/text.ts'

export function tableSection(title: string, head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return []
  return [
    `## ${title}`,
    [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
  ]
}

/** One line, in which nothing is markup. */
export function escaped(words: string, chars = 400): string {
  return oneLine(words, chars).replaceAll(/[\\`*_[\]<>|~&$#!]/g, '\\$&')
}
