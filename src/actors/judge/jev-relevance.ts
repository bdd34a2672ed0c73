import { counted } from '../../machines/base/amounts.ts'
import { msg } from '../../machines/base/message.ts'
import type { Ask, Ruling } from '../../machines/judge/questions.ts'
import { clip } from '../base/text.ts'
import { chanceOf, noul, type AskJev } from './jev-answers.ts'
import { JevFailure } from './jev-http.ts'

type Pieces = Ask<'relevance'>['pieces']

const previewChars = 900
/**
 * Limits for one request. Jev is less accurate with more pieces, and the byte limit keeps text in any
 * language within 24,000 tokens.
 */
const mostPieces = 24
const mostBytes = 36_000

export async function judgeRelevance(
  ask: AskJev,
  { problem, pieces }: Ask<'relevance'>,
): Promise<Ruling<'relevance'>> {
  const previews = pieces.map(({ id, source, text }) => ({
    id,
    source: clip(source, 120),
    text: clip(text, previewChars),
  }))
  const judged: [string, number][] = []
  let failure: JevFailure | undefined
  for (const batch of batchesOf(previews)) {
    try {
      judged.push(...(await judgeBatch(ask, clip(problem, 2000), batch)))
    } catch (error) {
      if (!(error instanceof JevFailure)) throw error
      failure = error
    }
  }
  if (failure !== undefined && judged.length === 0) throw failure

  // Pieces whose request failed get the mean score, so that the failure does not rank them last.
  const typical = judged.reduce((sum, [, chance]) => sum + chance, 0) / judged.length
  return {
    answer: Object.fromEntries([...pieces.map(({ id }) => [id, typical] as const), ...judged]),
    why: msg`Jev ranked ${judged.length} of ${counted(pieces.length, 'piece')}${failure ? msg` (${failure.message})` : ''}.`,
  }
}

function batchesOf(pieces: Pieces): Pieces[] {
  if (pieces.length <= mostPieces && Buffer.byteLength(JSON.stringify(pieces)) <= mostBytes) return [pieces]
  const half = Math.ceil(pieces.length / 2)
  return [...batchesOf(pieces.slice(0, half)), ...batchesOf(pieces.slice(half))]
}

/** Pieces are sent by key, because Jev often confuses positions in a list. */
async function judgeBatch(ask: AskJev, problem: string, batch: Pieces): Promise<[string, number][]> {
  const keyed = batch.map((piece) => ({ key: `p${piece.id.replace('.', '_')}`, ...piece }))
  const question = (key: string): ReturnType<typeof noul> =>
    noul(
      `Will someone who works on \`problem\` need the exact text of \`pieces.${key}\` again?`,
      'It shows the failure, or code that must be changed, called or imitated',
      'It is a listing, a log or code that the remaining work does not touch',
    )
  const answers = await ask({
    state: {
      problem,
      pieces: Object.fromEntries(keyed.map(({ key, source, text }) => [key, { source, text }])),
    },
    questions: Object.fromEntries(keyed.map(({ key }) => [key, question(key)])),
  })
  return keyed.map(({ id, key }) => [id, chanceOf(answers[key])])
}
