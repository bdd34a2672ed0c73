import { plain } from '../../actors/base/text.ts'

/** A patch for a chat, where it must fit. */
export function patchText(patch: Buffer, maxChars: number): string {
  const text = patch.toString()
  if (text.length <= maxChars) return plain(text)
  const shown = plain(text.slice(0, text.lastIndexOf('\n', maxChars) + 1))
  return `${shown}[Cut short: the patch has ${patch.length.toLocaleString('en-US')} bytes. The troupe CLI's diff prints all of it.]`
}
