// A message is stored in two columns: its English text, and `coded`, which is null for verbatim text.
import type { Message } from '../../machines/base/message.ts'

export type WithCoded<Row> = Row & { coded: string | null }

export function codedColumn(message: Message | null): string | null {
  return message === null || typeof message === 'string' ? null : JSON.stringify(message)
}

/** Puts the coded message, if the row has one, in place of the English text under `key`. */
export function withMessage<Row extends object>(key: keyof Row, { coded, ...row }: WithCoded<Row>): Row {
  return (coded === null ? row : { ...row, [key]: JSON.parse(coded) as Message }) as Row
}
