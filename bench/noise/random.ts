export function seededNormal(seed: number): () => number {
  let state = seed
  const uniform = (): number => {
    state = (state + 0x9e3779b9) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    const more = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return (((more ^ (more >>> 15)) >>> 0) + 0.5) / 2 ** 32
  }
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())
}
