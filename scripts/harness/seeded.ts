import { createHash } from 'node:crypto'

/** A number from 0 up to 1 that depends only on the seed and the name. */
export function draw(seed: string, name: string | number): number {
  return createHash('sha256').update(`${seed} ${name}`).digest().readUInt32BE() / 2 ** 32
}
