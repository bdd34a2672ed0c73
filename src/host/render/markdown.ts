import { oneLine } from '../../actors/base/text.ts'

export function tableSection(title: string, head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return []
  return [
    `## ${title}`,
    [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
  ]
}

/** One line, in which nothing is markup, and no name notifies a user of GitHub. */
export function escaped(words: string, chars = 400): string {
  return oneLine(words, chars)
    .replaceAll(/[\\`*_[\]<>|~&$#!]/g, '\\$&')
    .replaceAll(/(?<!\w)@[a-z\d][a-z\d/-]*/gi, code)
}

function fenceFor(text: string, least: number): string {
  return '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)))
}

export function code(text: string): string {
  const [fence, line] = [fenceFor(text, 1), text.replaceAll('\n', ' ')]
  return fence.length === 1 ? fence + line + fence : `${fence} ${line} ${fence}`
}

export function codeBlock(text: string, language = 'sh'): string {
  return `${fenceFor(text, 3)}${language}\n${text}\n${fenceFor(text, 3)}`
}
