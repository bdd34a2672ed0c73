import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import type { Piece } from '../../machines/selection/select.ts'
import { TroupeError } from '../base/errors.ts'
import { listSome } from '../base/text.ts'
import type { Archive } from '../store/archive.ts'

export const recallRequestSchema = z.object({
  ids: z
    .preprocess(
      (value) => (value === undefined ? value : [value].flat().map(String)),
      z.array(z.string()).optional(),
    )
    .describe('Ids from the checkpoint: "12.3" is a piece, "12" a whole step, "12-20" a range of steps.'),
  query: z.string().trim().optional().describe('Text or words to search for.'),
  offset: z.int().min(0).optional().describe('The character at which to go on, when a result was cut short.'),
})
export type RecallRequest = z.infer<typeof recallRequestSchema>

const resultChars = 16_000
const mostById = 2000
const mostFound = 8

export function recall(
  archive: Archive,
  sessionId: string,
  { ids = [], query = '', offset = 0 }: RecallRequest,
): string {
  const wanted = idsIn(ids)
  if (wanted.length === 0 && query === '')
    throw new TroupeError(msg`recall was given nothing to look for.`, msg`Give \`ids\` or a \`query\`.`)
  const lastId = archive.lastId(sessionId)
  if (lastId === 0) return 'Nothing in this session has been archived.'

  const byId = wanted.map((id) => ({ id, pieces: piecesNamed(archive, sessionId, id) }))
  const found = query === '' ? [] : archive.search(sessionId, query, mostFound)
  const unknown = byId.filter(({ pieces }) => pieces.length === 0).map(({ id }) => id)
  const pieces = new Map(
    [...byId.flatMap(({ pieces }) => pieces), ...found].map((piece) => [piece.id, piece]),
  )
  const whole = [
    ...(unknown.length > 0
      ? [`Nothing is archived as ${listSome(unknown)}. The steps go from 1 to ${lastId}.`]
      : []),
    ...(query !== '' && found.length === 0 ? ['Nothing archived matches the query.'] : []),
    ...[...pieces.values()].map(({ id, source, text }) => `[${id}] ${source}\n${text}`),
  ].join('\n')
  return page(whole, offset)
}

/** The images and files of the user's messages that the request names one by one. A range brings only text. */
export function recallAttachments(
  archive: Archive,
  sessionId: string,
  { ids = [], offset = 0 }: RecallRequest,
): unknown[] {
  if (offset > 0) return []
  const stepIds = idsIn(ids).flatMap((id) => (/^\d{1,9}(?:\.\d+)?$/.test(id) ? [parseInt(id)] : []))
  return [...new Set(stepIds)].flatMap((id) => {
    const step = archive.step(sessionId, id)
    return (step?.kind === 'user' && step.attachments) || []
  })
}

function idsIn(ids: string[]): string[] {
  return ids.flatMap((id) => id.replaceAll(/\s*[-–]\s*/g, '-').split(/[\s,[\]"#]+/)).filter(Boolean)
}

function piecesNamed(archive: Archive, sessionId: string, id: string): Piece[] {
  const [, first, piece, last = first] = /^(\d{1,9})(?:(\.\d+)|-(\d{1,9}))?$/.exec(id) ?? []
  if (first === undefined) return []
  const pieces = archive.pieces(sessionId, Number(first), Number(last), piece === undefined ? mostById : -1)
  return piece === undefined ? pieces : pieces.filter((one) => one.id === id)
}

/** Ends on a whole line, unless one line fills the page. */
function page(whole: string, offset: number): string {
  if (offset >= whole.length) return `The result has only ${whole.length} characters.`
  if (whole.length - offset <= resultChars) return whole.slice(offset)
  const lineEnd = whole.lastIndexOf('\n', offset + resultChars) + 1
  const end = lineEnd > offset + resultChars / 2 ? lineEnd : offset + resultChars
  return `${whole.slice(offset, end).toWellFormed()}\n[Cut short. Call again with offset ${end} for the other ${whole.length - end} characters.]`
}
