// The files that keep the output of a run's commands.
import { existsSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import { TroupeError } from '../base/errors.ts'
import { asShown, clipStart } from '../base/text.ts'
import type { Streams } from './metrics/streams.ts'

const pageChars = 40_000
const endChars = 1500

export function logName(actor: string, step: string): string {
  return `${actor}-${step}.log`
}

export function endOfStream(text: string): string {
  return clipStart(asShown(text.slice(-20 * endChars)).trim(), endChars)
}

/** For an agent. */
export function endOfOutput({ stdout, stderr }: Streams): string {
  const ends = Object.entries({ stdout, stderr }).map(([name, text]) => [name, endOfStream(text)])
  return ends.flatMap(([name, end]) => (end ? `The end of its ${name}:\n${end}` : [])).join('\n')
}

export function streamsIn(log: string): Streams {
  const [, stdout = '', stderr = ''] = /\n--- stdout[^\n]*\n(.*)\n--- stderr[^\n]*\n(.*)$/s.exec(log) ?? []
  return { stdout, stderr }
}

export async function logNames(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : []
  return names
    .filter((name) => name.endsWith('.log'))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
}

export async function readLog(folder: string, name: string): Promise<string> {
  if ((await logNames(folder)).includes(name)) return asShown(await readFile(join(folder, name), 'utf8'))
  throw new TroupeError(
    msg`The run has no log "${name}".`,
    msg`To keep logs for longer, raise retention.days or retention.maxLogBytes in the config.`,
  )
}

/** A page ends with a whole line, unless one line fills it. There is at least one page. */
export function pagesOf(text: string): string[] {
  const pages: string[] = []
  let start = 0
  while (text.length - start > pageChars) {
    const most = text.slice(start, start + pageChars)
    const page = most.slice(0, most.lastIndexOf('\n') + 1) || most.replace(/[\uD800-\uDBFF]$/, '')
    pages.push(page)
    start += page.length
  }
  return [...pages, text.slice(start)]
}
