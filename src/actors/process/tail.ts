/** The last bytes of a stream, in bounded memory. */
export class Tail {
  readonly #limit: number
  #chunks: Buffer[] = []
  #bytes = 0

  constructor(limit: number) {
    this.#limit = limit
  }

  push(chunk: Buffer): void {
    this.#chunks.push(chunk)
    this.#bytes += chunk.length
    if (this.#bytes <= 2 * this.#limit) return
    this.#chunks = [this.#last()]
    this.#bytes = this.#limit
  }

  text(): string {
    return this.#last().toString()
  }

  #last(): Buffer {
    return Buffer.concat(this.#chunks).subarray(-this.#limit)
  }
}
