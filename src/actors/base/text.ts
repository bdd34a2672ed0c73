import { stripVTControlCharacters } from 'node:util'
import { english, joined, mapVerbatim, msg, verbatim, type Message } from '../../machines/base/message.ts'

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

/** Output as a terminal would leave it: a progress bar that redraws its line shows only its last state. */
export function asShown(output: string): string {
  const lines = output.split('\n').map((line) => line.split('\r').findLast((part) => part !== '') ?? '')
  return plain(lines.join('\n'))
}

export function oneLine(text: string, chars: number): string {
  return clip(plain(text).replaceAll(/\s+/g, ' ').trim(), chars)
}

/** `oneLine` for a message. */
export function shortened(message: Message, chars: number): Message {
  if (typeof message === 'string') return verbatim(oneLine(message, chars))
  const values = message.values.map((value) =>
    mapVerbatim(value, (text) => clip(plain(text).replaceAll(/\s+/g, ' '), chars + 2)),
  )
  return { ...message, values, lineChars: chars }
}

export function someOf(items: readonly (Message | string)[], most = 10): Message {
  const shown = joined(
    items.slice(0, most).map((item) => (typeof item === 'string' ? verbatim(item) : item)),
    ', ',
  )
  return items.length > most ? msg`${shown} and ${items.length - most} more` : shown
}

/** `someOf` in English, for a model or a terminal. */
export function listSome(items: readonly string[], most?: number): string {
  return english(someOf(items, most))
}

/** Shorter values, such as the 1 of OMP_NUM_THREADS=1, would match everywhere and hide nothing. */
const shortestHidden = 6

export function hideValues(text: string, values: string[]): string {
  return values
    .filter((value) => value.length >= shortestHidden)
    .sort((a, b) => b.length - a.length)
    .reduce((hidden, value) => hidden.replaceAll(value, '[hidden]'), text)
}
