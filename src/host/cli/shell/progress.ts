// A live run on stderr: its events as they come, and on a terminal one line of where it stands.
import { createLogUpdate } from 'log-update'
import { oneLine, plain } from '../../../actors/base/text.ts'
import type { Troupe } from '../../../actors/runs/troupe.ts'
import { readRunSpec } from '../../../actors/runtime/run-spec.ts'
import { count, dollars, duration } from '../../../machines/base/amounts.ts'
import { inEnglish } from '../../../machines/base/message.ts'
import { loadHostWorkflow } from '../../workflows/table.ts'

const redrawMs = 1000

export class Progress {
  readonly #troupe: Troupe
  readonly #id: string
  readonly #line =
    process.stderr.isTTY && process.stderr.columns > 0
      ? createLogUpdate(process.stderr, { showCursor: true })
      : undefined
  #cursor: number
  #drawnAt = -Infinity

  /** The events so far are left out, unless `isNew`. */
  constructor(troupe: Troupe, id: string, isNew: boolean) {
    this.#troupe = troupe
    this.#id = id
    this.#cursor = isNew ? 0 : (troupe.catalog.events(id).at(-1)?.seq ?? 0)
  }

  tell(text: string): void {
    this.#line?.clear()
    process.stderr.write(`${plain(text)}\n`)
    this.#drawnAt = -Infinity
  }

  async update(): Promise<void> {
    for (const { seq, text } of this.#troupe.catalog.events(this.#id, this.#cursor)) {
      this.tell(text)
      this.#cursor = seq
    }
    if (this.#line === undefined || performance.now() - this.#drawnAt < redrawMs) return
    this.#line(await this.#standing())
    this.#drawnAt = performance.now()
  }

  end(): void {
    this.#line?.clear()
  }

  async #standing(): Promise<string> {
    const { catalog } = this.#troupe
    const coded = await catalog.codedReport(this.#id)
    const workflow = await loadHostWorkflow(coded.kind)
    const { usd, tokens, ms } = coded.spend
    const { done, total } = workflow.progress(coded)
    const most = Math.max(0, readRunSpec(catalog.row(this.#id).spec).ceilings.run.ms - ms)
    const likely = done > 0 && done < total ? (ms / done) * (total - done) : Infinity
    const parts = [
      workflow.standing(inEnglish(coded)),
      `${usd === null ? count(tokens, 'token') : dollars(usd)} spent`,
      likely < most ? `about ${duration(likely)} left` : `at most ${duration(most)} left`,
      coded.activity,
    ]
    return oneLine(parts.filter(Boolean).join(' · '), 300)
  }
}
