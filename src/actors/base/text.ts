import { stripVTControlCharacters } from 'node:util'

export function clip(text: string, chars: number): string {
  return text.length <= chars ? text : `${text.slice(0, chars - 1).toWellFormed()}…`
}

export function clipStart(text: string, chars: number): string {
  return text.length <= chars ? text : `…${text.slice(1 - chars).toWellFormed()}`
}

/**
 * Removes escape sequences and control characters, so that a model's or a command's output is safe to print.
 */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]/gu, '')
}

export function oneLine(text: string, chars: number): string {
  return clip(plain(text).replaceAll(/\s+/g, ' ').trim(), chars)
}

export function listSome(items: readonly string[], most = 10): string {
  const rest = items.length - most
  return items.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}
