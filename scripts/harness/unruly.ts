// Makes a script misbehave, in a way that a seed repeats.
import { present } from '../../src/machines/base/present.ts'
import { ending, misbehaviours, recoverable, type Misbehaviour } from './misbehaviours.ts'
import type { ModelRequest, Script } from './scripted-model.ts'
import type { Completion } from './scripted-model-stream.ts'
import { draw } from './seeded.ts'

export interface Unruly {
  script: Script
  /** What it has done so far, each with the reply as the script gave it. */
  spoiled: { kind: Misbehaviour; request: ModelRequest; reply: Completion }[]
}

const spoiledShare = 0.6
const recoverableKinds = Object.keys(recoverable) as Misbehaviour[]
const endingKinds = Object.keys(ending) as Misbehaviour[]

/**
 * The script must answer from the request alone. Its `step` counts only the replies that took effect, so it
 * repeats one that was spoiled. Each session draws by itself, so it does not matter how sessions interleave.
 */
export function unruly(script: Script, seed: string): Unruly {
  const spoiled: Unruly['spoiled'] = []
  const steps = new Map<string, number>()
  const requests = new Map<string, number>()

  function choose(request: ModelRequest): Misbehaviour | undefined {
    const name = nameOf(request)
    const serial = requests.get(name) ?? 0
    requests.set(name, serial + 1)
    if (draw(seed, `${name} request ${serial}`) >= spoiledShare) return undefined
    return nthKind(`${seed} ${name}`, spoiled.filter((one) => nameOf(one.request) === name).length)
  }

  return {
    spoiled,
    async script(request) {
      const step = steps.get(request.sessionId) ?? 0
      const reply = await script({ ...request, step })
      if ('status' in reply) return reply
      const kind = choose(request)
      if (kind === undefined || (kind === 'parallelCalls' && reply.calls?.length))
        steps.set(request.sessionId, step + 1)
      if (kind === undefined) return reply
      spoiled.push({ kind, request, reply })
      return misbehaviours[kind](reply)
    },
  }
}

/** The session's id, without the parts that are random. */
function nameOf({ sessionId }: ModelRequest): string {
  return sessionId.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{8,}/g, '')
}

/**
 * Kinds come in shuffled rounds, each with every recoverable kind and the next of the ending ones. So a short
 * session often finishes its work, and a long one is sure to meet every kind.
 */
function nthKind(seed: string, index: number): Misbehaviour {
  const size = recoverableKinds.length + 1
  const round = Math.floor(index / size)
  const first = Math.floor(draw(seed, 'ending') * endingKinds.length)
  const kinds = [...recoverableKinds, present(endingKinds[(first + round) % endingKinds.length])]
  const place = (kind: Misbehaviour): number => draw(seed, `${kind} ${round}`)
  return present(kinds.sort((one, other) => place(one) - place(other))[index % size])
}
